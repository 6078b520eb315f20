package dev.loadbay.core.pipeline;

import dev.loadbay.core.Job;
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
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A file's rows as they are written, whether or not any plan would take them. */
public final class WrittenRows {
    /** Long rows come few to a batch, and are not all kept. */
    private static final int MOST_BATCHES = 6;

    private WrittenRows() {}

    /** Up to {@code count} rows of data. */
    public static List<RawRow> first(Source source, int count) throws IOException {
        List<RawRow> rows = new ArrayList<>();
        try (Scan scan = source.scan()) {
            Scan.Reader reader = scan.newReader();
            for (Batch batch;
                    rows.size() < count
                            && (batch = reader.next()) != null
                            && (rows.isEmpty() || batch.sequence() < MOST_BATCHES); ) {
                startOf(batch, source, count - rows.size()).forEach(rows::add);
            }
            return rows;
        } catch (LayoutChanged change) {
            change.revise();
            return first(source, count);
        }
    }

    /** Gives the consumer that has been given every row. Each time that the read must start again, a new one is made. */
    public static <T extends Consumer<RawRow>> T feed(Source source, Job job, Supplier<T> consumers)
            throws IOException {
        T consumer = consumers.get();
        try (Scan scan = source.scan()) {
            Scan.Reader reader = scan.newReader();
            for (Batch batch; (batch = reader.next()) != null; job.checkpoint()) {
                startOf(batch, source, Integer.MAX_VALUE).forEach(consumer);
            }
            return consumer;
        } catch (LayoutChanged change) {
            change.revise();
            return feed(source, job, consumers);
        }
    }

    private static Stream<RawRow> startOf(Batch batch, Source source, int count) {
        return Stream.concat(
                        IntStream.range(0, Math.min(count, batch.rowCount()))
                                .mapToObj(new Originals(batch, source.layout())::row),
                        batch.malformed().stream().map(MalformedRow::row))
                .sorted(Comparator.comparingLong(RawRow::line))
                .limit(count);
    }
}
