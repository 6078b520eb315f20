package dev.loadbay.core.value;

import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import java.util.Locale;
import java.util.Set;

/** Finds the traits of any cell by trying each parser. For one thread. */
public final class Classifier {
    private static final Set<String> NULL_WORDS = Set.of(
            "na", "n/a", "#n/a", "n.a.", "<na>", "null", "(null)", "nil", "none", "nat", "\\n", "-", "--", "–", "—",
            ".", "..", "?");
    private static final int LONGEST_NULL_WORD = 6;

    private final NumberParser number = new NumberParser();
    private final MomentParser moment = new MomentParser();

    /** The class of a piece of untyped text, one of {@link Traits#CLASSES}, or 0 if it is blank. */
    public long classOf(String text) {
        Cells cell = Cells.of(CellKind.TEXT, text);
        return traits(cell.bytes(), cell.spans()[0]) & Traits.CLASSES;
    }

    /** Whether the text is a number, a date, a time or a boolean. */
    public boolean isTyped(String text) {
        return (classOf(text) & (Traits.NUMBER | Traits.DATE | Traits.TIME | Traits.BOOLEAN)) != 0;
    }

    /** The cell's traits. For a number, {@link #number} holds the rest. */
    public long traits(byte[] bytes, long cell) {
        CellKind kind = Cells.kind(cell);
        if (kind == CellKind.NULL || kind == CellKind.ERROR) {
            return 0;
        }
        if (kind == CellKind.JSON || kind == CellKind.BINARY) {
            return (kind == CellKind.JSON ? Traits.JSON : Traits.TEXT) | Traits.NOT_YES_OR_NO;
        }
        long span = Cells.trimmed(bytes, cell);
        if (Cells.length(span) == 0) {
            return kind == CellKind.STRING ? Traits.TEXT : Cells.length(cell) > 0 ? Traits.SPACES : 0;
        }
        long traits = spelled(bytes, span);
        if (kind == CellKind.STRING && !((traits & (Traits.DATE | Traits.TIME)) != 0 && moment.isIso())) {
            traits = asString(traits);
        }
        boolean tooLong = Cells.length(span) > ((traits & Traits.NUMBER) == 0 ? "false".length() : 1);
        return traits | (tooLong || Booleans.lenient(bytes, span) == Booleans.NEITHER ? Traits.NOT_YES_OR_NO : 0);
    }

    /** A string that spells a value keeps a new column text, but still shows how to read it into a typed one. */
    public static long asString(long traits) {
        return (traits & Traits.NULL_WORD) != 0 ? traits : traits | Traits.TEXT;
    }

    private long spelled(byte[] bytes, long span) {
        if (moment.parsePadded(bytes, span)) {
            return moment.traits();
        }
        if (number.parse(bytes, span)) {
            return number.traits();
        }
        if (moment.parseAny(bytes, span)) {
            return moment.traits();
        }
        if (Booleans.strict(bytes, span) != Booleans.NEITHER) {
            return Traits.BOOLEAN;
        }
        boolean nullWord = Cells.length(span) <= LONGEST_NULL_WORD
                && NULL_WORDS.contains(Cells.text(bytes, span).toLowerCase(Locale.ROOT));
        return nullWord ? Traits.NULL_WORD : Traits.TEXT;
    }

    public NumberParser number() {
        return number;
    }
}
