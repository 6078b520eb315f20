package dev.loadbay.workspace;

import dev.loadbay.core.Json;
import dev.loadbay.core.batch.BatchBuilder;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.core.type.DataType;
import dev.loadbay.workspace.state.RejectedFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Stored rejects as the rows of a {@link RejectsFile}. */
final class RejectsFileWriter {
    private final String importId;
    private final RejectedFile file;
    private final int width;
    private final String choices;
    private final boolean[] commas;

    private RejectsFileWriter(String importId, RejectedFile file) {
        this.importId = importId;
        this.file = file;
        width = file.headers().size();
        choices = Json.write(file.choices());
        commas = new boolean[width];
        IntStream.range(0, width).forEach(i -> commas[i] = file.hasDecimalComma(i));
    }

    static Source rows(String importId, RejectedFile file, Path snapshot) {
        List<SourceColumn> columns = Stream.of(RejectsFile.LEADING, file.titles(), RejectsFile.TRAILING)
                .flatMap(List::stream)
                .map(header -> new SourceColumn(header, DataType.TEXT))
                .toList();
        return new RejectedRows(
                snapshot,
                new Layout(columns, Layout.Shape.RECORDS, Map.of("format", "rejects"), List.of(), List.of()),
                new RejectsFileWriter(importId, file)::write);
    }

    private void write(RejectedRows.Row row, BatchBuilder batch) {
        batch.put(0, CellKind.TEXT, Long.toString(row.line()));
        batch.put(1, CellKind.TEXT, row.reason());
        int first = RejectsFile.LEADING.size();
        for (int i = 0; i < Math.min(width, row.cells().size()); i++) {
            String cell = row.cells().get(i);
            if (cell != null) {
                // A file's true number has a point, whatever mark the text cells beside it have.
                boolean respelled =
                        commas[i] && !row.kinds().isEmpty() && row.kinds().get(i) == CellKind.NUMBER;
                batch.put(first + i, CellKind.TEXT, respelled ? cell.replace('.', ',') : RejectsFile.guarded(cell));
            }
        }
        batch.put(first + width, CellKind.TEXT, row.held() ? choicesOfHeld(row) : choices);
        if (row.kinds().isEmpty()) {
            batch.put(first + width + 1, CellKind.TEXT, row.text());
        }
        batch.put(first + width + 2, CellKind.TEXT, importId);
        batch.endRow(row.line());
    }

    private String choicesOfHeld(RejectedRows.Row row) {
        Map<String, List<String>> marked = new TreeMap<>(file.choices());
        marked.put(RejectsFile.HELD, List.of(CellsFingerprint.of(row.cells())));
        return Json.write(marked);
    }
}
