package dev.loadbay.duckdb;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * Refuses the casts that DuckDB adds to a query of its own accord and that alter values: it drops decimals to fit 38
 * digits, and reads text as a number to compare it with one, so that "007" and "7" both match 7.
 */
final class SilentCasts {
    private static final Pattern NUMBER = Pattern.compile("U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DECIMAL|FLOAT|DOUBLE");

    private SilentCasts() {}

    /** The query's tables must be real ones, as a scan of a file has no plan in JSON. A query with no plan is refused. */
    static void refuse(Sql sql, Select query) {
        String text = Sql.literal(query.text);
        JsonNode plan = sql.first(
                        "SELECT json_serialize_plan(" + text + ", optimize := false)::VARCHAR",
                        row -> Select.tree(row.getString(1)))
                .orElseThrow();
        if (plan.path("error").asBoolean(false)) {
            // Most often the query is wrong, and binding it says how.
            sql.execute("DESCRIBE FROM query(" + text + ")");
            throw new Refusal(
                    Code.QUERY,
                    "The query cannot be checked for casts that change values. Write it in another way. DuckDB says: "
                            + plan.path("error_message").asString(""));
        }
        visit(plan, query);
    }

    private static void visit(JsonNode node, Select query) {
        if (node.path("type").asString("").equals("OPERATOR_CAST") && !query.asksFor(node)) {
            JsonNode value = node.at("/children/0");
            JsonNode from = value.path("return_type");
            JsonNode to = node.path("return_type");
            if (is(from, "DECIMAL") && is(to, "DECIMAL") && scale(to) < scale(from)) {
                throw new Refusal(
                        Code.QUERY,
                        "The query would round values with " + scale(from) + " decimals to " + scale(to)
                                + ", because it pairs them with a number of 38 digits, such as a sum. Cast that number,"
                                + " as in sum(x)::decimal(38," + scale(from) + ").");
            }
            if (is(from, "VARCHAR")
                    && NUMBER.matcher(to.path("id").asString("")).matches()
                    && !value.path("type").asString("").equals("VALUE_CONSTANT")) {
                throw new Refusal(
                        Code.QUERY,
                        "The query compares text with a number, so 007 and 7 would count as equal. Cast one side, as in"
                                + " code::varchar or code::bigint.");
            }
        }
        node.forEach(child -> visit(child, query));
    }

    private static boolean is(JsonNode type, String id) {
        return type.path("id").asString("").equals(id);
    }

    private static int scale(JsonNode type) {
        return type.at("/type_info/scale").asInt(0);
    }
}
