package dev.loadbay.core.value;

import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Swar;
import java.util.Locale;

/** The words for true and false, in any letter case. */
public final class Booleans {
    public static final int NEITHER = -1;

    private static final long TRUE = Swar.wordOf("true");
    private static final long FALSE = Swar.wordOf("false");
    private static final long LOWER_CASE = ' ' * Swar.ONES;

    private Booleans() {}

    /** 1 for true, 0 for false, else {@link #NEITHER}. Only these two words make a new column boolean. */
    public static int strict(byte[] bytes, long span) {
        int length = Cells.length(span);
        if (length >>> 1 != 2) {
            return NEITHER;
        }
        // The length gives the answer, so no branch depends on it.
        int value = 5 - length;
        long expected = FALSE + value * (TRUE - FALSE);
        return Swar.firstBytes(Swar.word(bytes, Cells.start(span)) | LOWER_CASE, length) == expected ? value : NEITHER;
    }

    /** Also takes what a boolean column accepts: 1 and 0, yes and no, and their first letters. */
    public static int lenient(byte[] bytes, long cell) {
        long span = Cells.trimmed(bytes, cell);
        return switch (Cells.length(span) > 5 ? "" : Cells.text(bytes, span).toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> 1;
            case "false", "f", "no", "n", "0" -> 0;
            default -> NEITHER;
        };
    }
}
