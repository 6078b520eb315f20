package dev.loadbay.formats.excel;

import java.util.List;

/** What a cell's number format says about the meaning of its value. */
sealed interface Display {
    enum Simple implements Display {
        NUMBER,
        TEXT,
        /** Shows like General. On empty text, it says that a row with no values is a row of NULLs. */
        ROW_OF_NULLS
    }

    enum Moment implements Display {
        DATE,
        DATE_AND_TIME,
        TIME,
        ELAPSED
    }

    /**
     * A code with leading zeros, such as 00000-0000.
     *
     * @param literals the text before each digit, then the text after the last
     */
    record Mask(List<String> literals) implements Display {
        String apply(long number) {
            String digits = Long.toString(number);
            int places = literals.size() - 1;
            int extra = Math.max(0, digits.length() - places);
            String padded = "0".repeat(places + extra - digits.length()) + digits;
            StringBuilder text = new StringBuilder(literals.getFirst()).append(padded, 0, extra);
            for (int place = 0; place < places; place++) {
                text.append(padded.charAt(extra + place)).append(literals.get(place + 1));
            }
            return text.toString();
        }
    }

    /** Two formats and the largest value of the first, as in {@code [<=99999]00000;00000-0000}. */
    record Either(long bound, Display upToBound, Display above) implements Display {}
}
