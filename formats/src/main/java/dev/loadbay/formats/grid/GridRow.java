package dev.loadbay.formats.grid;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.value.Classifier;
import dev.loadbay.core.value.Traits;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** One of a grid's first rows, and what it shows by itself. A cell is classified only when its class is asked for. */
final class GridRow {
    static final long TYPED = Traits.NUMBER | Traits.DATE | Traits.TIME | Traits.BOOLEAN;

    private static final int WORDS_IN_A_PHRASE = 3;
    private static final int DIGITS_IN_A_DATE = 6;
    private static final Set<String> STAMP_LABELS = Set.of(
            "export",
            "exported",
            "generated",
            "printed",
            "downloaded",
            "report",
            "run",
            "as of",
            "period",
            "date range",
            "last updated");

    final RawRow raw;

    /** The cells that have a value, trimmed. */
    final List<String> filled;

    private final Classifier classifier;
    private final long[] classes;

    GridRow(RawRow raw, Classifier classifier) {
        this.raw = raw;
        this.classifier = classifier;
        filled = raw.filledCells();
        classes = new long[width()];
    }

    int width() {
        return raw.cells().size();
    }

    /** The cell as written; empty if the row has none there. */
    String written(int column) {
        return column < width() ? requireNonNullElse(raw.cells().get(column), "") : "";
    }

    String cell(int column) {
        return written(column).strip();
    }

    boolean has(int column) {
        return !written(column).isBlank();
    }

    /** One of {@link Traits#CLASSES}, or 0 for an empty cell. */
    long classOf(int column) {
        if (!has(column)) {
            return 0;
        }
        if (classes[column] == 0) {
            classes[column] = classify(cell(column));
        }
        return classes[column];
    }

    /** A code of digits, such as 00731, is no name, so it counts as a number. NaN and Inf may be either. */
    private long classify(String cell) {
        long found = classifier.classOf(cell);
        if (found == Traits.NUMBER) {
            return digitCount(cell) == 0 ? Traits.NULL_WORD : found;
        }
        boolean isCode = found == Traits.TEXT
                && cell.length() > 1
                && digitCount(cell) == cell.length() - (cell.startsWith("+") ? 1 : 0);
        return isCode ? Traits.NUMBER : found;
    }

    static int digitCount(String text) {
        int count = 0;
        for (int at = 0; at < text.length(); at++) {
            count += Character.isDigit(text.charAt(at)) ? 1 : 0;
        }
        return count;
    }

    /** Whether any cell is a number, a date, a time or a boolean. */
    boolean hasTypedCell() {
        for (int column = 0; column < width(); column++) {
            if ((classOf(column) & TYPED) != 0) {
                return true;
            }
        }
        return false;
    }

    boolean isAllWords() {
        for (int column = 0; column < width(); column++) {
            if (classOf(column) != Traits.TEXT) {
                return false;
            }
        }
        return true;
    }

    boolean isLone() {
        return filled.size() == 1;
    }

    /** A label and a value in the first two cells, and nothing else. */
    boolean isPair() {
        return filled.size() == 2 && has(0) && has(1);
    }

    /** "Account:,4471" or "Account: 4471". A row in which every one of several cells ends with a colon is a header. */
    boolean isDetail() {
        return isLone()
                ? first().endsWith(":") || first().contains(": ")
                : (first().endsWith(":") && !filled.get(1).endsWith(":")) || isStamp();
    }

    /** "Exported on,2026-04-01", or a period of two dates. */
    private boolean isStamp() {
        return isPair()
                && Character.isDigit(cell(1).charAt(0))
                && digitCount(cell(1)) >= DIGITS_IN_A_DATE
                && STAMP_LABELS.contains(first().toLowerCase(Locale.ROOT).replaceFirst(" (on|at|date)$", ""));
    }

    /** Whether it starts like a comment line, or like the code fence around a pasted table. */
    boolean hasCommentMark() {
        return first().startsWith("#") || first().startsWith("```");
    }

    /** Whether it is a line drawn with dashes, as database shells and Markdown put under a header. */
    boolean isRule() {
        return (raw.text().contains("---") || raw.text().contains("==="))
                && filled.stream().allMatch(cell -> cell.chars().allMatch(c -> "-=+: ".indexOf(c) >= 0));
    }

    /** Whether its first value is too long or too punctuated to be taken for a column's name. */
    boolean isPhrase() {
        return wordCount() >= WORDS_IN_A_PHRASE || isDetail();
    }

    int wordCount() {
        return first().split(" ", WORDS_IN_A_PHRASE).length;
    }

    /** Whether its cells come from cutting a sentence, such as "Smith, John", at its punctuation. */
    boolean isCutProse() {
        String text = raw.text().replace("; ", ", ");
        return width() > 1 && text.split(", ", -1).length == width();
    }

    boolean hasRepeatedValues() {
        return new HashSet<>(filled).size() < filled.size();
    }

    String first() {
        return filled.isEmpty() ? "" : filled.getFirst();
    }
}
