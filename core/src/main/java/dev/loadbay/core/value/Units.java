package dev.loadbay.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;

/** The currency and percent signs that may stand beside a number. A unit is its place in this list; 0 is none. */
public final class Units {
    public static final int NONE = 0;
    public static final int PERCENT = 1;

    // A sign comes before any other that it ends with.
    private static final List<String> SIGNS =
            List.of(("|%|US$|AU$|CA$|HK$|NZ$|R$|A$|C$|$|€|£|¥|￥|₹|₩|₽|₺|₪|₴|₦|₫|₱|฿|zł|Kč|kr|Ft"
                            + "|USD|EUR|GBP|CHF|JPY|CNY|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|INR|BRL|MXN|ZAR|SGD|HKD")
                    .split("\\|"));
    private static final byte[][] ENCODED =
            SIGNS.stream().map(sign -> sign.getBytes(UTF_8)).toArray(byte[][]::new);

    private Units() {}

    public static String sign(int unit) {
        return SIGNS.get(unit);
    }

    static int size(int unit) {
        return ENCODED[unit].length;
    }

    /** Whether the unit is a word, which needs a space between it and its number. */
    static boolean isWord(int unit) {
        String sign = SIGNS.get(unit);
        return Character.isLetter(sign.charAt(sign.length() - 1));
    }

    /** The unit that the bytes start with, or else end with. */
    static int find(byte[] bytes, int start, int end, boolean atStart) {
        for (int unit = 1; unit < ENCODED.length; unit++) {
            byte[] sign = ENCODED[unit];
            int at = atStart ? start : end - sign.length;
            if (sign.length < end - start
                    && bytes[at] == sign[0]
                    && Arrays.equals(sign, 0, sign.length, bytes, at, at + sign.length)) {
                return unit;
            }
        }
        return NONE;
    }
}
