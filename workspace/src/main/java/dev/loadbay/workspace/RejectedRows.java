package dev.loadbay.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Job;
import dev.loadbay.core.Json;
import dev.loadbay.core.batch.BatchBuilder;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.pipeline.Reject;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.Scan;
import dev.loadbay.core.read.SequentialScan;
import dev.loadbay.core.read.Source;
import dev.loadbay.workspace.state.RejectStore;
import dev.loadbay.workspace.state.StoredReject;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** An import's rejected rows, with their fixes, as a source. They are read from a snapshot that has a JSON object a line. */
final class RejectedRows implements Source {
    /** A row that could not be cut into the file's columns has no {@code kinds}, and only it has a {@code text}.
     * {@code badCells} are the places of the cells that are still to be corrected. */
    record Row(
            long line,
            List<@Nullable String> cells,
            List<CellKind> kinds,
            String reason,
            String text,
            boolean held,
            List<Integer> badCells) {}

    /** The rows of a snapshot, and those of them that are held. */
    record Counts(long rows, long held) {}

    private final Path snapshot;
    private final Layout layout;
    private final BiConsumer<Row, BatchBuilder> writer;

    RejectedRows(Path snapshot, Layout layout, BiConsumer<Row, BatchBuilder> writer) {
        this.snapshot = snapshot;
        this.layout = layout;
        this.writer = writer;
    }

    static Counts writeSnapshot(RejectStore store, String importId, Path file, Job job) throws IOException {
        AtomicLong rows = new AtomicLong();
        AtomicLong heldRows = new AtomicLong();
        try (PrintStream out = new PrintStream(new BufferedOutputStream(Files.newOutputStream(file), 1 << 16))) {
            store.forEachRow(importId, null, stored -> {
                job.checkpoint();
                boolean held = stored.stream().anyMatch(StoredReject::isHeld);
                rows.incrementAndGet();
                heldRows.addAndGet(held ? 1 : 0);
                List<Reject> rejects = stored.stream().map(StoredReject::reject).toList();
                Reject first = rejects.getFirst();
                String reason = rejects.stream()
                        .map(reject -> (reject.column() == null ? "" : reject.column() + " ") + reject.reason())
                        .collect(joining("; "));
                String text = first.kinds().isEmpty() ? first.row().text() : "";
                List<Integer> badCells = stored.stream()
                        .filter(reject -> !reject.fixed() && !reject.isHeld())
                        .map(reject -> reject.reject().index())
                        .toList();
                out.writeBytes(Json.write(new Row(
                                first.row().line(), first.row().cells(), first.kinds(), reason, text, held, badCells))
                        .getBytes(UTF_8));
                out.write('\n');
            });
            if (out.checkError()) {
                throw new IOException("the temporary folder is full");
            }
        }
        return new Counts(rows.get(), heldRows.get());
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public Scan scan() throws IOException {
        BufferedReader lines = Files.newBufferedReader(snapshot);
        return new SequentialScan(layout.columns().size()) {
            @Override
            protected boolean readRow(BatchBuilder batch) throws IOException {
                String line = lines.readLine();
                if (line != null) {
                    writer.accept(Json.read(line, Row.class), batch);
                }
                return line != null;
            }

            @Override
            protected double progress() {
                return 0;
            }

            @Override
            public void close() throws IOException {
                lines.close();
            }
        };
    }
}
