package dev.loadbay.workspace;

import dev.loadbay.core.table.Constraints;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableMemory;
import dev.loadbay.core.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A stored table, for people and programs. Components are added but never renamed or removed.
 *
 * @param rows absent if the user may not read the table
 * @param key the first key that every row has a value for
 * @param keys all its unique keys
 * @param recipe the choices that later files inherit, table rules included
 */
public record TableDescription(
        String table,
        @Nullable Long rows,
        boolean createdByLoadbay,
        List<StoredColumn> columns,
        List<String> key,
        List<List<String>> keys,
        @Nullable List<String> strictHeaders,
        Map<String, List<String>> recipe) {

    /**
     * One of its columns.
     *
     * @param source the header that last filled it
     * @param fillable whether a file can fill it
     * @param labels those of an enum
     */
    public record StoredColumn(
            String name,
            String type,
            String sqlType,
            boolean nullable,
            @Nullable String source,
            boolean hasDefault,
            boolean fillable,
            @Nullable List<String> labels) {}

    public static TableDescription of(Table table) {
        TableMemory memory = table.memory();
        Set<String> fillable =
                table.dataColumns().stream().map(TableColumn::name).collect(Collectors.toSet());
        return new TableDescription(
                table.name().toString(),
                table.rowCount() == Table.UNCOUNTED ? null : table.rowCount(),
                memory.created(),
                table.columns().stream()
                        .map(column -> new StoredColumn(
                                column.name(),
                                column.typeName(),
                                column.sqlType(),
                                column.nullable(),
                                memory.headers().get(column.name()),
                                column.filling() != TableColumn.Filling.NULL,
                                fillable.contains(column.name()),
                                column.type() instanceof DataType.Labels(List<String> labels) ? labels : null))
                        .toList(),
                table.sureKeys().stream().findFirst().orElse(List.of()),
                table.constraints().keys().stream()
                        .map(Constraints.Key::columns)
                        .toList(),
                memory.strictHeaders(),
                memory.recipe().values());
    }
}
