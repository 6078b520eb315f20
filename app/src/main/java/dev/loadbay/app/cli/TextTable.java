package dev.loadbay.app.cli;

import dev.loadbay.core.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows of text in aligned columns. */
final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();
    private final BitSet rightAligned = new BitSet();
    private final BitSet optional = new BitSet();
    private final int longestCell;

    TextTable(int longestCell, List<String> headings) {
        this.longestCell = longestCell;
        add(headings);
    }

    TextTable alignRight(int... columns) {
        Arrays.stream(columns).forEach(rightAligned::set);
        return this;
    }

    /** Leaves this column out if it has nothing under its heading. */
    TextTable omitIfBlank(int column) {
        optional.set(column);
        return this;
    }

    void add(List<? extends @Nullable String> cells) {
        List<String> row = new ArrayList<>();
        for (String cell : cells) {
            row.add(cell == null ? "NULL" : Words.shortened(cell, longestCell));
        }
        rows.add(row);
    }

    void print(String indent, Consumer<String> out) {
        for (int column : optional.stream().toArray()) {
            if (rows.stream().skip(1).allMatch(row -> row.get(column).isEmpty())) {
                rows.getFirst().set(column, "");
            }
        }
        int[] widths = IntStream.range(0, rows.getFirst().size())
                .map(column -> rows.stream()
                        .mapToInt(row -> width(row.get(column)))
                        .max()
                        .orElse(0))
                .toArray();
        for (int i = 0; i < rows.size(); i++) {
            out.accept(line(indent, rows.get(i), widths));
            if (i == 0) {
                out.accept(line(
                        indent,
                        IntStream.range(0, widths.length)
                                .mapToObj(column ->
                                        "─".repeat(rows.getFirst().get(column).isEmpty() ? 0 : widths[column]))
                                .toList(),
                        widths));
            }
        }
    }

    private String line(String indent, List<String> cells, int[] widths) {
        StringBuilder line = new StringBuilder(indent);
        for (int column = 0; column < widths.length; column++) {
            String padding = " ".repeat(widths[column] - width(cells.get(column)));
            line.append(rightAligned.get(column) ? padding + cells.get(column) : cells.get(column) + padding)
                    .append("  ");
        }
        return line.toString().stripTrailing();
    }

    /** East Asian letters and emoji take two places in a terminal, and combining marks none. */
    private static int width(String text) {
        int width = 0;
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int sign = text.codePointAt(at);
            boolean wide = (sign >= 0x2E80 && sign <= 0xD7A3) || (sign >= 0xFF01 && sign <= 0xFF60) || sign >= 0x1F300;
            width += Character.getType(sign) == Character.NON_SPACING_MARK ? 0 : wide ? 2 : 1;
        }
        return width;
    }
}
