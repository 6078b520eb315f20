package dev.loadbay.core.option;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the text of an option. A failure is an {@link IllegalArgumentException} that says what would do. */
public final class Parsers {
    private Parsers() {}

    /** Words a parser's failure as a refusal of the option that has this name. */
    public static <T> T parse(String name, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException wrong) {
            throw new Refusal(
                    Code.USAGE,
                    "--" + name + " cannot be " + Words.quoted(text) + ": " + wrong.getMessage() + ".",
                    wrong);
        }
    }

    static <E extends Enum<E>> Function<String, E> choice(E[] constants) {
        return text -> Arrays.stream(constants)
                .filter(constant -> Words.of(constant).equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        Arrays.stream(constants).map(Words::of).collect(joining(", ", "use one of ", ""))));
    }

    static long count(String text) {
        if (!text.matches("\\d{1,18}")) {
            throw new IllegalArgumentException("use a whole number");
        }
        return Long.parseLong(text);
    }

    public static long positiveCount(String text) {
        if (count(text) == 0) {
            throw new IllegalArgumentException("use a number above 0");
        }
        return count(text);
    }

    static BigDecimal factor(String text) {
        if (!text.matches("-?\\d{1,18}(\\.\\d{1,18})?") || new BigDecimal(text).signum() == 0) {
            throw new IllegalArgumentException("use a number such as 1000 or 0.01");
        }
        return new BigDecimal(text).stripTrailingZeros();
    }

    /** A row's number, or 0 for {@code none}. */
    static long headerRow(String text) {
        if (!text.matches("(?i)none|[1-9]\\d{0,5}")) {
            throw new IllegalArgumentException("use a row number, counted from 1, or none");
        }
        return text.equalsIgnoreCase("none") ? 0 : Long.parseLong(text);
    }

    public static long size(String text) {
        Matcher size = Pattern.compile("(?i)(\\d{1,18}) ?(?:([KMGT])i?)?B?").matcher(text);
        if (size.matches()) {
            long amount = Long.parseLong(size.group(1));
            String prefix = size.group(2);
            int shift = prefix == null ? 0 : 10 * ("KMGT".indexOf(prefix.toUpperCase(Locale.ROOT)) + 1);
            if (amount > 0 && amount <= Long.MAX_VALUE >> shift) {
                return amount << shift;
            }
        }
        throw new IllegalArgumentException("use a size such as 64MiB");
    }

    public static Duration duration(String text) {
        Matcher time = Pattern.compile("(\\d{1,9})([smhd]?)").matcher(text);
        if (!time.matches()) {
            throw new IllegalArgumentException("use a time such as 90s, 20m, 2h or 30d");
        }
        long amount = Long.parseLong(time.group(1));
        return switch (time.group(2)) {
            case "d" -> Duration.ofDays(amount);
            case "h" -> Duration.ofHours(amount);
            case "m" -> Duration.ofMinutes(amount);
            default -> Duration.ofSeconds(amount);
        };
    }

    static char delimiter(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "tab", "\\t" -> '\t';
            case "comma" -> ',';
            case "semicolon" -> ';';
            case "pipe" -> '|';
            case "space" -> ' ';
            default -> sign(text);
        };
    }

    /** The quote character, or the empty string for {@code none}. */
    static String quote(String text) {
        return text.isEmpty() || text.equalsIgnoreCase("none") ? "" : String.valueOf(sign(text));
    }

    private static char sign(String text) {
        if (text.length() != 1 || text.charAt(0) > 127 || "\r\n\0".contains(text)) {
            throw new IllegalArgumentException("use one ASCII character");
        }
        return text.charAt(0);
    }

    static Charset charset(String text) {
        try {
            return Charset.forName(text.replaceFirst("(?i)^latin-1$", "latin1").replaceFirst("(?i)-sig$", ""));
        } catch (IllegalArgumentException unknown) {
            throw new IllegalArgumentException("use an encoding such as UTF-8, windows-1252 or Shift_JIS", unknown);
        }
    }

    static ZoneId zone(String text) {
        try {
            return ZoneId.of(text);
        } catch (DateTimeException unknown) {
            throw new IllegalArgumentException("use a zone such as UTC, Europe/Rome or +02:00", unknown);
        }
    }
}
