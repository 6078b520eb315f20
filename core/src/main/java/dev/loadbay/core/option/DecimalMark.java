package dev.loadbay.core.option;

import java.util.Locale;

/** The mark before a number's fraction. The other one groups thousands. */
public enum DecimalMark {
    POINT,
    COMMA;

    static DecimalMark parse(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case ".", "point", "dot" -> POINT;
            case ",", "comma" -> COMMA;
            default -> throw new IllegalArgumentException("use point or comma");
        };
    }
}
