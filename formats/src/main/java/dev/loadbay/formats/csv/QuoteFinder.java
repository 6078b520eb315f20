package dev.loadbay.formats.csv;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies.Escape;
import dev.loadbay.core.option.Policies.SeparatorSpaces;
import java.util.function.Function;

/**
 * Finds the rest of a dialect, given its separator. Backslash escapes, apostrophes and doing without quotes are tried
 * only if the standard reading has flaws, and are taken only if they mend them.
 */
final class QuoteFinder {
    private final String text;
    private final Options options;
    private final Function<Dialect, Reading> reader;

    QuoteFinder(String text, Options options, Function<Dialect, Reading> reader) {
        this.text = text;
        this.options = options;
        this.reader = reader;
    }

    Reading read(char separator) {
        byte delimiter = (byte) separator;
        byte quote = options.find(Option.QUOTE)
                .map(chosen -> chosen.isEmpty() ? Dialect.NO_QUOTE : (byte) chosen.charAt(0))
                .orElse((byte) '"');
        if (quote == delimiter) {
            throw new Refusal(Code.USAGE, "The separator and the quote must differ. Change --delimiter or --quote.");
        }
        Reading usual = withQuote(delimiter, quote);
        if (options.has(Option.QUOTE) || usual.flaws() == 0) {
            return usual;
        }
        if (delimiter != '\'' && text.indexOf('\'') >= 0) {
            Reading apostrophes = withQuote(delimiter, (byte) '\'');
            if (apostrophesMend(usual, apostrophes)) {
                return apostrophes;
            }
        }
        // Tab-separated files often have no quoting, which shows if no quote encloses a field.
        if (delimiter == '\t' && !usual.strays.isEmpty() && usual.quotedFields == 0) {
            return better(usual, withEscape(delimiter, Dialect.NO_QUOTE, false));
        }
        return usual;
    }

    /** They must mend most flaws, or enclose a field in every row of a file that is mostly ragged without them. */
    private static boolean apostrophesMend(Reading usual, Reading apostrophes) {
        int rowCount = usual.judged.size();
        boolean mendMost = 2 * apostrophes.flaws() < usual.flaws();
        boolean areEverywhere = apostrophes.quotedFields >= rowCount
                && 2 * usual.flaws() > rowCount
                && apostrophes.evenRows() > usual.evenRows();
        return apostrophes.quotedFields > usual.quotedFields && (mendMost || areEverywhere);
    }

    private Reading withQuote(byte delimiter, byte quote) {
        Escape chosen = options.find(Option.ESCAPE).orElse(null);
        Reading first = withEscape(delimiter, quote, chosen == Escape.BACKSLASH);
        boolean mayBeEscaped = chosen == null && first.flaws() > 0 && text.contains("\\" + (char) quote);
        return mayBeEscaped ? better(first, withEscape(delimiter, quote, true)) : first;
    }

    private Reading withEscape(byte delimiter, byte quote, boolean backslash) {
        SeparatorSpaces chosen = options.find(Option.SEPARATOR_SPACES).orElse(null);
        Reading plain = reader.apply(new Dialect(delimiter, quote, backslash, chosen == SeparatorSpaces.DROP));
        if (chosen != null) {
            return plain;
        }
        boolean hasSpaces = text.contains((char) delimiter + " ");
        boolean everyOne = hasSpaces && hasSpaceAfterEverySeparator(plain);
        if (!everyOne && (plain.flaws() == 0 || !hasSpaces)) {
            return plain;
        }
        Reading padded = reader.apply(new Dialect(delimiter, quote, backslash, true));
        // Spaces that hide opening quotes, or that line up columns, make a file ragged.
        boolean explainsFlaws = delimiter == ' ' || padded.quotedFields > plain.quotedFields;
        return everyOne ? padded : explainsFlaws ? better(plain, padded) : plain;
    }

    private static boolean hasSpaceAfterEverySeparator(Reading reading) {
        boolean any = false;
        for (RawRow row : reading.judged) {
            for (int column = 1;
                    row.cells().size() >= reading.width && column < row.cells().size();
                    column++) {
                String cell = row.cells().get(column);
                boolean isSpaced = cell != null && cell.startsWith(" ");
                if (cell != null && !isSpaced && !followsQuote(cell, row, reading.dialect)) {
                    return false;
                }
                any |= isSpaced;
            }
        }
        return any;
    }

    /** A writer that pads its separators may still leave the space out before a quote. */
    private static boolean followsQuote(String cell, RawRow row, Dialect dialect) {
        // From its first quote or backslash on, a cell may be written otherwise than it reads.
        String start = cell.chars()
                .takeWhile(c -> c != dialect.quote() && c != '\\')
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
        return row.text().contains("" + (char) dialect.delimiter() + (char) dialect.quote() + start);
    }

    private static Reading better(Reading usual, Reading other) {
        return other.flaws() < usual.flaws() ? other : usual;
    }
}
