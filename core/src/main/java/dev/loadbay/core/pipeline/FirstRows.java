package dev.loadbay.core.pipeline;

import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.MalformedRow;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.read.LayoutChanged;
import dev.loadbay.core.read.Scan;
import dev.loadbay.core.read.Source;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A file's first rows as they are written, whether or not any plan would take them. */
public final class FirstRows {
    private FirstRows() {}

    /** Up to {@code count} rows of data, from the first batch that has any. */
    public static List<RawRow> of(Source source, int count) throws IOException {
        try (Scan scan = source.scan()) {
            Scan.Reader reader = scan.newReader();
            for (Batch batch; (batch = reader.next()) != null; ) {
                if (batch.rowCount() + batch.malformed().size() > 0) {
                    return Stream.concat(
                                    IntStream.range(0, Math.min(count, batch.rowCount()))
                                            .mapToObj(new Originals(batch, source.layout())::row),
                                    batch.malformed().stream().map(MalformedRow::row))
                            .sorted(Comparator.comparingLong(RawRow::line))
                            .limit(count)
                            .toList();
                }
            }
            return List.of();
        } catch (LayoutChanged change) {
            change.revise();
            return of(source, count);
        }
    }
}
