package dev.loadbay.duckdb;

import dev.loadbay.core.Code;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.table.TableName;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * A user's query that only reads tables, as DuckDB's own parser sees it. Sealing a database is not enough: the files that
 * it may still read it may also overwrite, and a WITH clause can hold a COPY.
 */
public final class Select {
    private static final Set<String> READING_NODES =
            Set.of("SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE", "CTE_NODE");

    /** Those that make rows from their arguments alone. */
    private static final List<String> TABLE_FUNCTIONS =
            List.of("range", "generate_series", "unnest", "repeat", "json_each", "json_tree");

    /** These tell of the server, or take SQL of their own. */
    private static final Set<String> BARRED_FUNCTIONS = Set.of("current_setting", "json_serialize_plan", "write_log");

    private static final Pattern CAPITAL = Pattern.compile("[A-Z]");

    final String text;
    private final Set<TableName> tables = new LinkedHashSet<>();

    private final Set<String> castPlaces = new HashSet<>();

    public Select(Sql parser, String text) {
        this.text = text;
        JsonNode tree = parse(parser, text);
        if (tree.path("error_type").asString("").equals("parser")) {
            long line = 1
                    + text.codePoints()
                            .limit(tree.path("position").asInt(0))
                            .filter(c -> c == '\n')
                            .count();
            throw refusal("Line " + line + " of the query: "
                    + tree.path("error_message").asString("") + ".");
        }
        if (tree.path("statements").size() != 1) {
            throw notASelect();
        }
        visit(tree, Set.of());
    }

    private static JsonNode parse(Sql parser, String text) {
        if (text.contains("\0")) {
            throw refusal("The query holds a NUL character. Remove it.");
        }
        return parser.first(
                        "SELECT json_serialize_sql(" + Sql.literal(text) + ")::VARCHAR", row -> tree(row.getString(1)))
                .orElseThrow();
    }

    static JsonNode tree(String json) {
        try {
            return Json.read(json, JsonNode.class);
        } catch (JacksonException tooDeep) {
            throw new Refusal(Code.LIMIT, "The query is nested too deeply. Split it up with WITH.", tooDeep);
        }
    }

    /** {@code inScope} has the names that WITH clauses give at this place, in {@link #folded} form. */
    private void visit(JsonNode node, Set<String> inScope) {
        String type = node.path("type").asString("");
        if (type.endsWith("_NODE") && !READING_NODES.contains(type)) {
            throw notASelect();
        }
        if (type.equals("BASE_TABLE")) {
            List<String> path = node.at("/qualified_name/path")
                    .valueStream()
                    .map(part -> part.asString(""))
                    .toList();
            if (path.size() > 1 || !inScope.contains(folded(path.getLast()))) {
                tables.add(new TableName(String.join(".", path.subList(0, path.size() - 1)), path.getLast()));
            }
        }
        String tableFunction = node.at("/function/function_name").asString("").toLowerCase(Locale.ROOT);
        if (type.equals("TABLE_FUNCTION") && !TABLE_FUNCTIONS.contains(tableFunction)) {
            throw refusal("The query cannot read from " + tableFunction + "(). It reads tables, and the functions "
                    + String.join(", ", TABLE_FUNCTIONS) + ".");
        }
        String function = node.path("function_name").asString("").toLowerCase(Locale.ROOT);
        if (BARRED_FUNCTIONS.contains(function)) {
            throw refusal("The query cannot call " + function + "().");
        }
        if (node.path("class").asString("").equals("CAST")) {
            castPlaces.add(place(node));
        }
        visitChildren(node, inScope);
    }

    /** A WITH clause's name holds in the clauses after it and in their query, and in the second half of a recursive one. */
    private void visitChildren(JsonNode node, Set<String> outer) {
        Set<String> inScope = outer;
        for (JsonNode clause : node.at("/cte_map/map")) {
            visit(clause, inScope);
            inScope = with(inScope, clause.path("key"));
        }
        boolean isRecursive = node.path("type").asString("").equals("RECURSIVE_CTE_NODE");
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            if (!field.getKey().equals("cte_map")) {
                visit(
                        field.getValue(),
                        isRecursive && field.getKey().equals("right") ? with(inScope, node.path("cte_name")) : inScope);
            }
        }
        if (node.isArray()) {
            node.forEach(item -> visit(item, outer));
        }
    }

    private static Set<String> with(Set<String> names, JsonNode name) {
        Set<String> more = new HashSet<>(names);
        more.add(folded(name.asString("")));
        return more;
    }

    /** DuckDB ignores the case of ASCII letters only. */
    private static String folded(String name) {
        return CAPITAL.matcher(name).replaceAll(letter -> letter.group().toLowerCase(Locale.ROOT));
    }

    /** Whether a cast in the query's plan is one that its text spells out. */
    boolean asksFor(JsonNode cast) {
        return castPlaces.contains(place(cast));
    }

    private static String place(JsonNode node) {
        return node.path("query_location").asString("") + "+"
                + node.path("query_location_length").asString("");
    }

    private static Refusal notASelect() {
        return refusal("The query must be one SELECT, which changes nothing. In a PIVOT, list the values with IN.");
    }

    private static Refusal refusal(String sentence) {
        return new Refusal(Code.QUERY, sentence);
    }

    /** Whatever it names as a table, but for its own WITH clauses. The schema is empty where it gives none. */
    public Set<TableName> tables() {
        return tables;
    }
}
