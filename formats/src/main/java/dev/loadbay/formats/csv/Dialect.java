package dev.loadbay.formats.csv;

import dev.loadbay.core.read.Layout;
import dev.loadbay.formats.text.Lines;
import java.util.Map;

/**
 * How a text file marks its fields.
 *
 * @param quote {@link #NO_QUOTE} if quotes are ordinary characters
 * @param backslash whether a backslash inside quotes escapes a quote or a backslash
 * @param padded whether the spaces after a separator belong to it
 */
record Dialect(byte delimiter, byte quote, boolean backslash, boolean padded) {
    /** A byte that UTF-8 never has. */
    static final byte NO_QUOTE = (byte) 0xFF;

    private static final int LOOK_BACK = 4096;

    void describe(Map<String, Object> details) {
        details.put(Layout.DELIMITER, Character.toString(delimiter));
        details.put("quote", quote == NO_QUOTE ? "" : Character.toString(quote));
        if (backslash) {
            details.put("escape", "backslash");
        }
        if (padded) {
            details.put("separatorSpaces", "drop");
        }
    }

    /**
     * Guesses the last place up to {@code lineEnd} at which a record ends: a line break is inside a field if the
     * nearest unpaired quote before it looks like an opening one. A wrong guess costs time, never data.
     */
    int guessRecordEnd(byte[] bytes, int lineEnd) {
        int guess = lineEnd;
        int at = guess - 1;
        while (at > Math.max(0, guess - LOOK_BACK)) {
            int after = at + 1;
            while (at > 0 && bytes[at] == quote) {
                at--;
            }
            if ((after - 1 - at) % 2 == 1) {
                if (!isBoundary(bytes[at]) || isBoundary(bytes[after])) {
                    return guess;
                }
                guess = Lines.afterLastBreak(bytes, at + 2);
                if (guess == 0) {
                    return lineEnd;
                }
                at = guess;
            }
            at--;
        }
        return guess;
    }

    private boolean isBoundary(byte value) {
        return value == delimiter || Lines.isBreak(value) || (padded && value == ' ');
    }
}
