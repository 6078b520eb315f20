package dev.loadbay.workspace;

import java.util.regex.Pattern;

/** The apostrophe behind which a cell of saved rejects is safe from a spreadsheet, which would compute, round or cut it. */
final class CellGuard {
    /** The CSV writer guards a formula itself. One that had apostrophes already gets another here. */
    private static final Pattern FORMULA = Pattern.compile("'+[=+\\-@\t\r]");

    private static final Pattern DIGITS = Pattern.compile("'+\\d");

    /** What a spreadsheet would take for a number or a date, and write in its own way. It leaves a short integer alone. */
    private static final Pattern RESPELLED = Pattern.compile("(?!(0|[1-9]\\d{0,10})$)\\d[\\d.,/:%eE -]*");

    /** What loses part of its value then: a long number, a date with seconds, and a time with fractions of one. */
    private static final Pattern CUT =
            Pattern.compile("\\d[\\d.,]{11,}|\\d[\\d./-]+ \\d+:\\d\\d:(?!00$)[\\d.,]+|\\d+:\\d\\d:\\d\\d[.,]\\d+");

    private CellGuard() {}

    static boolean wouldChange(String cell, boolean isText) {
        return (isText ? RESPELLED : CUT).matcher(cell).matches();
    }

    static String guarded(String cell, boolean wouldChange) {
        return wouldChange || isGuarded(cell, true) ? "'" + cell : cell;
    }

    /** Loadbay 0.1.0 guarded no digits, so in its files an apostrophe before one belongs to the value. */
    static String unguarded(String cell, boolean guardsDigits) {
        return isGuarded(cell, guardsDigits) ? cell.substring(1) : cell;
    }

    private static boolean isGuarded(String cell, boolean guardsDigits) {
        return cell.startsWith("'")
                && (FORMULA.matcher(cell).lookingAt()
                        || (guardsDigits && DIGITS.matcher(cell).lookingAt()));
    }
}
