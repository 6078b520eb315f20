package dev.loadbay.destinations;

import dev.loadbay.core.Refusal;
import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Rows;
import dev.loadbay.core.convert.ColumnConverter;
import dev.loadbay.core.read.LayoutChanged;
import dev.loadbay.core.read.Scan;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Reads stored rows as given types, which need not be the ones that their columns have now. */
final class ReadBack {
    private ReadBack() {}

    /** Takes rows. If reading has to start again, it is told to forget those that it has had. */
    interface Sink {
        void accept(Rows rows) throws IOException;

        default void clear() throws IOException {}
    }

    /** Gives the number of values that do not fit their types, and so were handed on as NULL. */
    static long of(
            Database database,
            TableName table,
            List<TableColumn> columns,
            List<DataType> types,
            String condition,
            Sink sink) {
        try (Source source = database.select(table, columns, condition, 0)) {
            while (true) {
                try {
                    return read(source, types, sink);
                } catch (LayoutChanged change) {
                    change.revise();
                    sink.clear();
                }
            }
        } catch (IOException failure) {
            throw Refusal.of(failure);
        }
    }

    private static long read(Source source, List<DataType> types, Sink sink) throws IOException {
        List<ColumnConverter> converters = IntStream.range(0, types.size())
                .mapToObj(i -> ColumnConverter.plain(source.layout().columns().get(i), types.get(i)))
                .toList();
        long misfits = 0;
        try (Scan scan = source.scan()) {
            Scan.Reader reader = scan.newReader();
            for (Batch batch; (batch = reader.next()) != null; ) {
                List<Column> columns = new ArrayList<>();
                for (int i = 0; i < types.size(); i++) {
                    columns.add(converters.get(i).convert(batch.columns().get(i), batch.lines(), batch.rowCount()));
                    misfits += converters.get(i).misfits().count();
                }
                sink.accept(new Rows(batch.rowCount(), columns));
            }
        }
        return misfits;
    }
}
