package dev.loadbay.workspace;

import static java.util.stream.Collectors.toSet;

import dev.loadbay.core.FileKind;
import dev.loadbay.core.Json;
import dev.loadbay.core.batch.BatchBuilder;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.core.type.DataType;
import dev.loadbay.workspace.state.HistoryEntry;
import dev.loadbay.workspace.state.RejectedFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Stored rejects as the rows of a {@link RejectsFile}. */
final class RejectsFileWriter {
    private final String importId;
    private final int width;
    private final Map<String, List<String>> choices;
    private final String usualChoices;
    private final boolean isCsv;
    private final boolean[] commas;
    private final boolean[] texts;

    private RejectsFileWriter(HistoryEntry entry, RejectedFile file, boolean isCsv) {
        this.isCsv = isCsv;
        importId = entry.id();
        width = file.headers().size();
        choices = new TreeMap<>(file.choices());
        choices.put(RejectsFile.GUARDS, List.of("digits"));
        usualChoices = Json.write(choices);
        Set<String> typed = entry.report().columns().stream()
                .filter(column -> !Set.of("text", "enum").contains(column.type()))
                .map(Report.Column::name)
                .collect(toSet());
        commas = new boolean[width];
        texts = new boolean[width];
        for (int i = 0; i < width; i++) {
            commas[i] = file.hasDecimalComma(i);
            texts[i] = !typed.contains(file.names().get(i));
        }
    }

    static Source rows(HistoryEntry entry, RejectedFile file, FileKind kind, Path snapshot) {
        List<SourceColumn> columns = Stream.of(RejectsFileColumns.LEADING, file.titles(), RejectsFileColumns.TRAILING)
                .flatMap(List::stream)
                .map(header -> new SourceColumn(header, DataType.TEXT))
                .toList();
        return new RejectedRows(
                snapshot,
                new Layout(columns, Layout.Shape.RECORDS, Map.of("format", "rejects"), List.of(), List.of()),
                new RejectsFileWriter(entry, file, kind.isNamed("csv") || kind.isNamed("tsv"))::write);
    }

    private void write(RejectedRows.Row row, BatchBuilder batch) {
        batch.put(0, CellKind.TEXT, Long.toString(row.line()));
        batch.put(1, CellKind.TEXT, row.reason());
        int first = RejectsFileColumns.LEADING.size();
        for (int i = 0; i < Math.min(width, row.cells().size()); i++) {
            String cell = row.cells().get(i);
            if (cell != null) {
                // A file's true number has a point, whatever mark the text cells beside it have.
                boolean respelled =
                        commas[i] && !row.kinds().isEmpty() && row.kinds().get(i) == CellKind.NUMBER;
                // A bad cell is there to be typed over, or found by a script.
                boolean needsGuard = isCsv && !row.badCells().contains(i) && CellGuard.wouldChange(cell, texts[i]);
                batch.put(
                        first + i,
                        CellKind.TEXT,
                        CellGuard.guarded(respelled ? cell.replace('.', ',') : cell, needsGuard));
            }
        }
        batch.put(first + width, CellKind.TEXT, row.held() ? choicesOfHeld(row) : usualChoices);
        if (row.kinds().isEmpty()) {
            batch.put(first + width + 1, CellKind.TEXT, row.text());
        }
        batch.put(first + width + 2, CellKind.TEXT, importId);
        batch.endRow(row.line());
    }

    private String choicesOfHeld(RejectedRows.Row row) {
        Map<String, List<String>> marked = new TreeMap<>(choices);
        marked.put(RejectsFile.HELD, List.of(CellsFingerprint.of(row.cells())));
        return Json.write(marked);
    }
}
