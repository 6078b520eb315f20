package dev.loadbay.workspace;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Job;
import dev.loadbay.core.Scratch;
import dev.loadbay.core.batch.BatchBuilder;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.MalformedRow;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.pipeline.Reject;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.Scan;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.workspace.state.RejectedFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An import's stored rejects, with their fixes and as their file gave them. It has no rows until they are selected. */
final class StoredRejects implements RejectSource {
    private final String importId;
    private final Layout layout;
    private final Scratch scratch = new Scratch();
    private @Nullable Source rows;

    StoredRejects(String importId, RejectedFile file) {
        this.importId = importId;
        layout = new Layout(
                file.headers().stream().map(SourceColumn::untyped).toList(),
                file.hasHeader() ? Layout.Shape.GRID : Layout.Shape.GRID_WITHOUT_HEADER,
                Map.of("format", "rejects"),
                List.of(),
                List.of());
    }

    @Override
    public String importId() {
        return importId;
    }

    @Override
    public Selection select(Workspace workspace, Job job) throws IOException {
        Path snapshot = scratch.newFile();
        RejectedRows.Counts counts = RejectedRows.writeSnapshot(workspace.rejects(), importId, snapshot, job);
        rows = new RejectedRows(snapshot, layout, StoredRejects::write);
        return new Selection(counts.rows() - counts.held(), 0, counts.held());
    }

    private static void write(RejectedRows.Row row, BatchBuilder batch) {
        if (row.held()) {
            return;
        }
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
    }

    @Override
    public long rejectLine(long line) {
        return line;
    }

    @Override
    public boolean replacesStored(Reject failed) {
        return true;
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public Scan scan() throws IOException {
        return requireNonNull(rows).scan();
    }

    @Override
    public void close() throws IOException {
        scratch.close();
    }
}
