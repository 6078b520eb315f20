package dev.loadbay.core.pipeline;

import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.MalformedRow;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.read.LayoutChanged;
import dev.loadbay.core.read.Scan;
import dev.loadbay.core.read.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A file's first rows as they are written, whether or not any plan would take them. */
public final class FirstRows {
    /** Long rows come few to a batch, and are not all kept. */
    private static final int MOST_BATCHES = 6;

    private FirstRows() {}

    /** Up to {@code count} rows of data. */
    public static List<RawRow> of(Source source, int count) throws IOException {
        List<RawRow> rows = new ArrayList<>();
        try (Scan scan = source.scan()) {
            Scan.Reader reader = scan.newReader();
            for (Batch batch;
                    rows.size() < count
                            && (batch = reader.next()) != null
                            && (rows.isEmpty() || batch.sequence() < MOST_BATCHES); ) {
                Stream.concat(
                                IntStream.range(0, Math.min(count, batch.rowCount()))
                                        .mapToObj(new Originals(batch, source.layout())::row),
                                batch.malformed().stream().map(MalformedRow::row))
                        .sorted(Comparator.comparingLong(RawRow::line))
                        .limit(count - rows.size())
                        .forEach(rows::add);
            }
            return rows;
        } catch (LayoutChanged change) {
            change.revise();
            return of(source, count);
        }
    }
}
