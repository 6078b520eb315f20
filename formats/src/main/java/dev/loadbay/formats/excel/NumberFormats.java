package dev.loadbay.formats.excel;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Excel's number formats, as far as they change what a value means. */
final class NumberFormats {
    static final String ROW_OF_NULLS = "General;\\-General;General;@";

    private static final int LONGEST_CODE = 255;
    private static final Pattern TOKEN =
            Pattern.compile("(?is)\"[^\"]*\"?|\\[[^]]*]|[\\\\_*].|general|am/pm|a/p|(?<=[s\\]])[.,]0+|e[+-]|.");
    private static final Pattern ELAPSED = Pattern.compile("\\[(h+|m+|s+)]");
    private static final Pattern CONDITION = Pattern.compile("\\[([<>]=?)(\\d{1,15})]([^;]*);([^;]*)");

    private NumberFormats() {}

    /** The display of each style, from its format's id and the codes that the workbook defines. */
    static List<Display> ofStyles(List<Integer> formatIds, Map<Integer, String> codes) {
        Map<Integer, Display> known = new HashMap<>();
        return formatIds.stream()
                .map(id -> known.computeIfAbsent(id, _ -> codes.containsKey(id) ? of(codes.get(id)) : builtIn(id)))
                .toList();
    }

    /** Ids 27 to 36 and 50 to 58 belong to East Asian locales, and 71 to 81 to Thai. */
    private static Display builtIn(int id) {
        return switch (id) {
            case 14,
                    15,
                    16,
                    17,
                    27,
                    28,
                    29,
                    30,
                    31,
                    34,
                    35,
                    36,
                    50,
                    51,
                    52,
                    53,
                    54,
                    55,
                    56,
                    57,
                    58,
                    71,
                    72,
                    73,
                    74,
                    81 -> Display.Moment.DATE;
            case 22, 77 -> Display.Moment.DATE_AND_TIME;
            case 18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80 -> Display.Moment.TIME;
            case 46, 79 -> Display.Moment.ELAPSED;
            case 49 -> Display.Simple.TEXT;
            default -> Display.Simple.NUMBER;
        };
    }

    static Display of(String code) {
        if (code.equals("@")) {
            return Display.Simple.TEXT;
        }
        if (code.equals(ROW_OF_NULLS)) {
            return Display.Simple.ROW_OF_NULLS;
        }
        String start = code.substring(0, Math.min(code.length(), LONGEST_CODE));
        Matcher condition = CONDITION.matcher(start);
        if (!condition.lookingAt()) {
            return ofFirstSection(start);
        }
        Display met = ofFirstSection(condition.group(3));
        Display other = ofFirstSection(condition.group(4));
        long bound = Long.parseLong(condition.group(2));
        return switch (condition.group(1)) {
            case "<=" -> new Display.Either(bound, met, other);
            case "<" -> new Display.Either(bound - 1, met, other);
            case ">" -> new Display.Either(bound, other, met);
            default -> new Display.Either(bound - 1, other, met);
        };
    }

    private static Display ofFirstSection(String code) {
        List<String> tokens = TOKEN.matcher(code)
                .results()
                .map(token -> token.group())
                .takeWhile(token -> !token.equals(";"))
                .toList();
        List<String> symbols =
                tokens.stream().map(token -> token.toLowerCase(Locale.ROOT)).toList();
        if (symbols.stream().anyMatch(ELAPSED.asMatchPredicate())) {
            return Display.Moment.ELAPSED;
        }
        if (hasAny(symbols, "0", "#", "?", "general")) {
            return mask(tokens);
        }
        boolean time = hasAny(symbols, "h", "s", "am/pm", "a/p") || hasAny(symbols, "[$-f400]", "[$-x-systime]");
        // Beside hours or seconds, m is minutes. The letter e is the year of an era.
        boolean date = hasAny(symbols, "y", "d", "e") || (!time && hasAny(symbols, "m"));
        if (date) {
            return time ? Display.Moment.DATE_AND_TIME : Display.Moment.DATE;
        }
        return time ? Display.Moment.TIME : Display.Simple.NUMBER;
    }

    private static boolean hasAny(List<String> symbols, String... wanted) {
        return !Collections.disjoint(symbols, List.of(wanted));
    }

    /** A mask has two or more digits, of which the first is a 0, and nothing that makes it a quantity. */
    private static Display mask(List<String> tokens) {
        List<String> literals = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        for (String token : tokens) {
            char first = token.charAt(0);
            if (first == '0' || (first == '#' && !literals.isEmpty())) {
                literals.add(literal.toString());
                literal.setLength(0);
            } else if (first == '"' || first == '\\') {
                literal.append(token.substring(1).replace("\"", ""));
            } else if ("[_*".indexOf(first) < 0) {
                if (token.length() > 1 || "#?.,%/".indexOf(first) >= 0) {
                    return Display.Simple.NUMBER;
                }
                literal.append(token);
            }
        }
        literals.add(literal.toString());
        return literals.size() > 2 ? new Display.Mask(literals) : Display.Simple.NUMBER;
    }
}
