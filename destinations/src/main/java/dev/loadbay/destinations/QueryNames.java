package dev.loadbay.destinations;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Keeps a user's query from naming certain functions. */
public final class QueryNames {
    private static final Pattern QUOTED = Pattern.compile("'[^']*+'|(\"[^\"]*+\")");
    /** Where a quote might not mean what it seems to, as in a comment, after a backslash or between dollars. */
    private static final Pattern UNCLEAR = Pattern.compile("[#$`\\[]|--|/\\*");

    private QueryNames() {}

    /**
     * Refuses a query that has one of these names, in lower case, as a word. Words in string literals do not count, unless
     * the query has anything by which a server might find other literals than this does.
     */
    public static void refuse(String query, Set<String> forbidden) {
        String code = QUOTED.matcher(query).replaceAll(" $1 ");
        boolean isClear = !query.contains("\\'")
                && !query.contains("\\\"")
                && !UNCLEAR.matcher(code).find();
        for (String word : (isClear ? code : query).toLowerCase(Locale.ROOT).split("[^a-z0-9_]+", -1)) {
            // A number can run straight into a name, as after MySQL's /*!50000.
            String name = word.replaceFirst("^[0-9]+", "");
            if (forbidden.contains(name)) {
                throw new Refusal(
                        Code.PERMISSION,
                        "A query may not use " + name + ", which can reach files or change things outside the tables."
                                + (isClear
                                        ? ""
                                        : " If it is only text, take comments, brackets and quotes of other kinds out of the query."));
            }
        }
    }
}
