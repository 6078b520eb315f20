package dev.loadbay.formats.typed;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.LayoutChanged;
import dev.loadbay.core.read.Limits;
import dev.loadbay.core.read.Scan;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.core.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A typed file as a source. Each column has the type that its schema gives it, unless that would cut one of its values:
 * then the whole column is text, or binary, and the read starts again. Workers take turns to read stored values, and
 * make columns of them in parallel.
 */
public final class TypedSource implements Source {
    private static final int CELLS_IN_A_BATCH = 1 << 17;
    private static final int FEWEST_ROWS_IN_A_BATCH = 64;
    private static final int MOST_ROWS_IN_A_BATCH = 1 << 13;

    private final TypedFile file;
    private final List<TypedFile.Field> fields;
    private final JsonRules rules;
    private final Job job;
    private final int batchRows;

    /** The columns that their own type cannot hold, by index. It changes only while no scan is open. */
    private Map<Integer, DataType> widened = Map.of();

    private Layout layout;

    public TypedSource(TypedFile file, Options options, Job job) {
        this.file = file;
        this.job = job;
        fields = file.fields();
        if (fields.isEmpty()) {
            throw new Refusal(Code.EMPTY_FILE, "The file has no columns. Export it again.");
        }
        Limits.checkColumns(fields.size(), options);
        rules = new JsonRules(options);
        batchRows = Math.clamp(CELLS_IN_A_BATCH / fields.size(), FEWEST_ROWS_IN_A_BATCH, MOST_ROWS_IN_A_BATCH);
        layout = describe();
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public String place(long line) {
        return "row " + line;
    }

    @Override
    public Scan scan() throws IOException {
        return new TypedScan((_, _) -> {
            throw new LayoutChanged(this::widen);
        });
    }

    private DataType typeOf(int column) {
        return widened.getOrDefault(column, fields.get(column).meaning().type());
    }

    private Layout describe() {
        List<SourceColumn> columns = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        for (TypedFile.Field field : fields) {
            DataType type = typeOf(columns.size());
            if (widened.containsKey(columns.size())) {
                notes.add("The column " + Words.quoted(field.name()) + " is read as " + type
                        + ", because it has values that " + field.meaning().type() + " cannot hold as they are.");
            }
            columns.add(new SourceColumn(field.name().strip(), type));
        }
        return new Layout(columns, Layout.Shape.RECORDS, file.details(), notes, List.of());
    }

    /** Reads the whole file to find every column that needs a wider type. */
    private void widen() throws IOException {
        Map<Integer, DataType> found = new HashMap<>(widened);
        try (Scan scan = new TypedScan(
                (column, type) -> found.merge(column, type, (one, other) -> one == DataType.BINARY ? one : other))) {
            for (Scan.Reader reader = scan.newReader(); reader.next() != null; ) {
                job.checkpoint();
            }
        }
        if (found.equals(widened)) {
            throw new Refusal(Code.FILE_CHANGED, "The file changed while it was read. Try again when it is complete.");
        }
        widened = found;
        layout = describe();
    }

    private interface Outgrown {
        void needs(int column, DataType wider);
    }

    /** The place in the file of the rows that a worker has taken. */
    private record Turn(long sequence, long firstRow, int count, double progress) {}

    private final class TypedScan implements Scan {
        private final TypedFile.Cursor cursor = file.open();
        private final Outgrown outgrown;
        private long sequence;
        private long rowsRead;
        private boolean ended;

        TypedScan(Outgrown outgrown) throws IOException {
            this.outgrown = outgrown;
        }

        @Override
        public Reader newReader() {
            List<StoredColumn> stored = new ArrayList<>();
            List<FieldReader> readers = new ArrayList<>();
            for (TypedFile.Field field : fields) {
                stored.add(new StoredColumn(field.meaning(), batchRows));
                readers.add(new FieldReader(field.meaning(), typeOf(readers.size()), rules));
            }
            long[] lines = new long[batchRows];
            return () -> {
                stored.forEach(StoredColumn::clear);
                Turn turn = take(stored);
                return turn == null ? null : batch(turn, stored, readers, lines);
            };
        }

        private synchronized @Nullable Turn take(List<StoredColumn> stored) throws IOException {
            if (ended) {
                return null;
            }
            ended = true;
            int count = cursor.read(stored, batchRows);
            ended = count == 0;
            rowsRead += count;
            return ended ? null : new Turn(sequence++, rowsRead - count + 1, count, cursor.progress());
        }

        private Batch batch(Turn turn, List<StoredColumn> stored, List<FieldReader> readers, long[] lines) {
            List<Column> columns = new ArrayList<>(readers.size());
            for (int i = 0; i < readers.size(); i++) {
                Column column = readers.get(i).read(stored.get(i), turn.count());
                if (column == null) {
                    outgrown.needs(i, readers.get(i).wider(stored.get(i), turn.count()));
                }
                columns.add(requireNonNullElse(column, Values.EMPTY));
            }
            for (int row = 0; row < turn.count(); row++) {
                lines[row] = turn.firstRow() + row;
            }
            checkRowSizes(columns, turn);
            return new Batch(turn.sequence(), turn.count(), columns, lines, List.of(), turn.progress(), null);
        }

        private void checkRowSizes(List<Column> columns, Turn turn) {
            List<Cells> texts = new ArrayList<>();
            long longestPossible = 0;
            for (Column column : columns) {
                if (column instanceof Cells cells) {
                    texts.add(cells);
                    longestPossible += cells.bytes().length;
                }
            }
            for (int row = 0; longestPossible > rules.longestRow() && row < turn.count(); row++) {
                long size = 0;
                for (Cells cells : texts) {
                    size += Cells.length(cells.spans()[row]);
                }
                if (size > rules.longestRow()) {
                    throw Limits.rowTooLong(place(turn.firstRow() + row), rules.longestRow());
                }
            }
        }

        @Override
        public void close() throws IOException {
            cursor.close();
        }
    }
}
