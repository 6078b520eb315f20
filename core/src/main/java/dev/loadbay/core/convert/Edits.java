package dev.loadbay.core.convert;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.option.Options;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a user wants done to a column's cells before they are read as values: trimming, then replacing, then the rules
 * for NULL, then filling.
 *
 * @param replacements by a cell's trimmed text, what it becomes; the empty string stands for NULL
 * @param filler the value of empty cells
 */
public record Edits(
        NullRules nullRules,
        boolean trims,
        Map<String, String> replacements,
        @Nullable String filler) {
    public static final Edits NONE = new Edits(new NullRules(Options.NONE), false, Map.of(), null);
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");

    /** A value that a user typed, as a column of one cell. In 1.250 the point is decimal, whatever the file's mark. */
    public static Cells typed(String value) {
        return Cells.of(
                value.isEmpty()
                        ? CellKind.NULL
                        : PLAIN_NUMBER.matcher(value).matches() ? CellKind.NUMBER : CellKind.TEXT,
                value);
    }

    /** Whether values that the file has typed itself must be looked at too. */
    boolean changesValues() {
        return trims || !replacements.isEmpty() || filler != null;
    }

    /** The edited cells, which may lie in {@code buffer}. The given ones are left as they are, for rejects to show. */
    Cells apply(Cells cells, int rowCount, boolean intoText, ByteSink buffer) {
        if (!changesValues()) {
            return nullRules.apply(cells, rowCount, intoText);
        }
        buffer.setSize(0);
        long fillerSpan = filler == null ? Cells.NULL : copy(typed(filler), buffer);
        Map<String, Long> replacementSpans = new HashMap<>();
        long[] spans = new long[rowCount];
        for (int row = 0; row < rowCount; row++) {
            long span = cells.spans()[row];
            long trimmed = Cells.is(CellKind.BINARY, span) ? span : Cells.trimmed(cells.bytes(), span);
            String replacement = replacements.isEmpty() ? null : replacements.get(Cells.text(cells.bytes(), trimmed));
            if (replacement != null) {
                spans[row] = replacementSpans.computeIfAbsent(replacement, value -> copy(typed(value), buffer));
            } else if (span != Cells.NULL && !(trims && Cells.length(trimmed) == 0 && Cells.length(span) > 0)) {
                spans[row] = copy(cells.bytes(), trims ? trimmed : span, buffer);
            }
        }
        Cells edited = nullRules.apply(new Cells(buffer.bytes(), spans), rowCount, intoText);
        for (int row = 0; row < rowCount && filler != null; row++) {
            if (Cells.length(Cells.trimmed(edited.bytes(), edited.spans()[row])) == 0) {
                edited.spans()[row] = fillerSpan;
            }
        }
        return edited;
    }

    private static long copy(Cells one, ByteSink buffer) {
        return one.isNull(0) ? Cells.NULL : copy(one.bytes(), one.spans()[0], buffer);
    }

    private static long copy(byte[] bytes, long span, ByteSink buffer) {
        long copied = Cells.span(Cells.kind(span), buffer.size(), Cells.length(span));
        buffer.write(bytes, Cells.start(span), Cells.length(span));
        return copied;
    }
}
