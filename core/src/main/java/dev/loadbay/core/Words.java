package dev.loadbay.core;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.HexFormat;
import java.util.Locale;

/** The spelling of values, counts and lists in messages. */
public final class Words {
    private static final int LONGEST_VALUE = 60;
    private static final int LONGEST_LIST = 8;

    private Words() {}

    /** A user's text in quotes, on one line, and cut if it is long. */
    public static String quoted(String value) {
        return '"' + shortened(value, LONGEST_VALUE) + '"';
    }

    public static String shortened(String value, int length) {
        boolean cut = value.length() > length && value.codePointCount(0, value.length()) > length;
        return printable(cut ? value.substring(0, value.offsetByCodePoints(0, length - 1)) + "…" : value);
    }

    /** Spells out control characters, which could otherwise steer a terminal. */
    public static String printable(String value) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            switch (c) {
                case '\n' -> text.append("\\n");
                case '\r' -> text.append("\\r");
                case '\t' -> text.append("\\t");
                default ->
                    text.append(
                            Character.isISOControl(c) ? "\\x" + HexFormat.of().toHexDigits((byte) c) : c);
            }
        }
        return text.toString();
    }

    public static String quotedList(Collection<String> values) {
        String shown = values.stream().limit(LONGEST_LIST).map(Words::quoted).collect(joining(", "));
        return values.size() > LONGEST_LIST ? shown + " and " + (values.size() - LONGEST_LIST) + " more" : shown;
    }

    public static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** "1 row", "1,200 rows". */
    public static String count(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }

    public static String size(long bytes) {
        if (bytes < 1024) {
            return count(bytes, "byte");
        }
        int power = (63 - Long.numberOfLeadingZeros(bytes)) / 10;
        String amount = String.format(Locale.ROOT, "%.1f", bytes / (double) (1L << (10 * power)));
        return amount.replace(".0", "") + " " + "KMGTPE".charAt(power - 1) + "iB";
    }

    /** An enum constant as users type it: {@code NEW_COLUMN} is {@code new-column}. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
