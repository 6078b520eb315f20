package dev.loadbay.core.pipeline;

import dev.loadbay.core.batch.RawRow;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.function.Predicate;

/** The labels by which a row says that it sums up a table. */
final class Summary {
    private static final Set<String> TOTALS =
            words("sum summe summa som somma somme soma suma insgesamt overall all razem celkem итого всего");
    private static final List<String> TOTAL_STARTS =
            List.of("total totaal subtotal grandtotal gesamt zwischensumme 合計 合计 总计 總計 합계".split(" "));

    /** What stands around a total, and is none itself. */
    private static final Set<String> OTHERS = words(
            "average avg mean median min minimum max maximum count tax vat gst mwst iva tva shipping discount due");

    private static final int LONGEST_LABEL = 40;

    private Summary() {}

    private static Set<String> words(String list) {
        return Set.of(list.split(" "));
    }

    /** Whether a short cell has a word such as "Total". */
    static boolean isTotal(RawRow row) {
        return hasWord(row, Summary::meansTotal);
    }

    /** The same, or a word such as "Average" or "VAT". */
    static boolean isAny(RawRow row) {
        return hasWord(row, word -> OTHERS.contains(word) || meansTotal(word));
    }

    private static boolean meansTotal(String word) {
        return TOTALS.contains(word) || TOTAL_STARTS.stream().anyMatch(word::startsWith);
    }

    private static boolean hasWord(RawRow row, Predicate<String> wanted) {
        for (String cell : row.filledCells()) {
            boolean mayBeLabel = cell.length() < LONGEST_LABEL && cell.chars().anyMatch(Character::isLetter);
            StringTokenizer words = new StringTokenizer(mayBeLabel ? cell.toLowerCase(Locale.ROOT) : "", " :.,*()_-/");
            while (words.hasMoreTokens()) {
                if (wanted.test(words.nextToken())) {
                    return true;
                }
            }
        }
        return false;
    }
}
