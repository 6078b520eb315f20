package dev.loadbay.workspace;

import dev.loadbay.core.Json;
import dev.loadbay.core.batch.RawRow;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Tells whether someone has edited a row, as opposed to a spreadsheet having respelled its numbers, dates and booleans. */
final class CellsFingerprint {
    private static final int LENGTH = 16;
    private static final Pattern NUMBER = Pattern.compile("[+-]?\\d{1,100}([.,]\\d{1,100})?");
    private static final Pattern DATE = Pattern.compile("\\d{1,4}[-/.]\\d{1,2}[-/.]\\d{1,4}([ T][\\d:.]+)?");
    private static final Pattern DIGITS = Pattern.compile("\\d{1,4}");

    private CellsFingerprint() {}

    /** The order of the cells does not count, since columns may have been moved. */
    static String of(List<@Nullable String> cells) {
        List<String> values = RawRow.of(0, cells).filledCells().stream()
                .map(CellsFingerprint::value)
                .sorted()
                .toList();
        return DigestUtils.sha256Hex(Json.write(values)).substring(0, LENGTH);
    }

    private static String value(String cell) {
        if (NUMBER.matcher(cell).matches()) {
            return new BigDecimal(cell.replace(',', '.')).stripTrailingZeros().toPlainString();
        }
        if (DATE.matcher(cell).matches()) {
            // The parts may come in another order, without the century, or without a time of midnight.
            return DIGITS.matcher(cell)
                    .results()
                    .map(part -> Integer.parseInt(part.group()) % 100)
                    .filter(part -> part > 0)
                    .sorted()
                    .toList()
                    .toString();
        }
        return cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false") ? cell.toLowerCase(Locale.ROOT) : cell;
    }
}
