package dev.loadbay.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Json;
import dev.loadbay.core.batch.BatchBuilder;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.MalformedRow;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.pipeline.Reject;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.Scan;
import dev.loadbay.core.read.SequentialScan;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.workspace.state.RejectStore;
import dev.loadbay.workspace.state.RejectedFile;
import dev.loadbay.workspace.state.StoredReject;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** An import's rejected rows, with their fixes, as a source. They are read from a snapshot that has a JSON object a line. */
final class RejectedRows implements Source {
    /** A row that could not be cut into the file's columns has no {@code kinds}, and only it has a {@code text}. */
    record Row(long line, List<@Nullable String> cells, List<CellKind> kinds, String reason, String text) {}

    private final Path snapshot;
    private final Layout layout;
    private final BiConsumer<Row, BatchBuilder> writer;

    RejectedRows(Path snapshot, Layout layout, BiConsumer<Row, BatchBuilder> writer) {
        this.snapshot = snapshot;
        this.layout = layout;
        this.writer = writer;
    }

    static void writeSnapshot(RejectStore store, String importId, Path file) throws IOException {
        try (PrintStream out = new PrintStream(new BufferedOutputStream(Files.newOutputStream(file), 1 << 16))) {
            store.forEachRow(importId, null, stored -> {
                List<Reject> rejects = stored.stream().map(StoredReject::reject).toList();
                Reject first = rejects.getFirst();
                String reason = rejects.stream()
                        .map(reject -> (reject.column() == null ? "" : reject.column() + " ") + reject.reason())
                        .collect(joining("; "));
                String text = first.kinds().isEmpty() ? first.row().text() : "";
                out.writeBytes(
                        Json.write(new Row(first.row().line(), first.row().cells(), first.kinds(), reason, text))
                                .getBytes(UTF_8));
                out.write('\n');
            });
            if (out.checkError()) {
                throw new IOException("the temporary folder is full");
            }
        }
    }

    /** The rows as their file gave them, to be loaded again. */
    static Source toLoad(Path snapshot, RejectedFile file) {
        Layout layout = new Layout(
                file.headers().stream().map(SourceColumn::untyped).toList(),
                file.hasHeader() ? Layout.Shape.GRID : Layout.Shape.GRID_WITHOUT_HEADER,
                Map.of("format", "rejects"),
                List.of(),
                List.of());
        return new RejectedRows(snapshot, layout, (row, batch) -> {
            if (row.kinds().isEmpty()) {
                batch.add(new MalformedRow(
                        new RawRow(row.line(), row.line(), row.text(), row.cells()),
                        row.reason(),
                        "Give its cells with loadbay fix --cells."));
                return;
            }
            for (int i = 0; i < Math.min(row.cells().size(), row.kinds().size()); i++) {
                String cell = row.cells().get(i);
                CellKind kind = row.kinds().get(i);
                if (cell != null && kind != CellKind.NULL) {
                    // Bytes are kept as base64, which a binary column reads back.
                    batch.put(i, kind == CellKind.BINARY ? CellKind.TEXT : kind, cell);
                }
            }
            batch.endRow(row.line());
        });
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
