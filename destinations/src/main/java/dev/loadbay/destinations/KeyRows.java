package dev.loadbay.destinations;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Sql;
import dev.loadbay.core.table.Constraints;
import dev.loadbay.core.table.TableName;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Gathers a catalog's rows, one for each column of a key, into keys. */
public final class KeyRows {
    private KeyRows() {}

    /** The query gives a key's name, a column, and whether the key is primary, in the order of keys and columns. */
    public static List<Constraints.Key> keys(Sql sql, String query, Object... parameters) {
        Map<String, Constraints.Key> keys = new LinkedHashMap<>();
        Set<String> onExpressions = new HashSet<>();
        sql.forEach(
                query,
                row -> {
                    String column = row.getString(2);
                    if (column == null) {
                        onExpressions.add(row.getString(1));
                    }
                    return new Constraints.Key(
                            row.getString(1), List.of(requireNonNullElse(column, "")), row.getBoolean(3));
                },
                part -> keys.merge(
                        part.name(),
                        part,
                        (first, _) -> new Constraints.Key(
                                first.name(), joined(first.columns(), part.columns()), first.primary())),
                parameters);
        keys.keySet().removeAll(onExpressions);
        return List.copyOf(keys.values());
    }

    /** The query gives a foreign key's name, and then the schema, table and column of the child and of the parent. */
    public static List<Constraints.Reference> references(Sql sql, String query, Object... parameters) {
        Map<List<Object>, Constraints.Reference> references = new LinkedHashMap<>();
        sql.forEach(
                query,
                row -> new Constraints.Reference(
                        row.getString(1),
                        new TableName(row.getString(2), row.getString(3)),
                        List.of(row.getString(4)),
                        new TableName(row.getString(5), row.getString(6)),
                        List.of(row.getString(7))),
                part -> references.merge(
                        List.of(part.name(), part.child()),
                        part,
                        (first, _) -> new Constraints.Reference(
                                first.name(),
                                first.child(),
                                joined(first.columns(), part.columns()),
                                first.parent(),
                                joined(first.parentColumns(), part.parentColumns()))),
                parameters);
        return List.copyOf(references.values());
    }

    private static List<String> joined(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
