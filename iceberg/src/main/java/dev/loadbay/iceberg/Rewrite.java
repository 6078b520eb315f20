package dev.loadbay.iceberg;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Job;
import dev.loadbay.core.Sql;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.TableName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * Takes rows out of a table, and changes others, by writing anew the files that hold them. All other files stay as they
 * are, unless a column's type changes.
 */
final class Rewrite {
    /** New values, by column, for the rows of {@code t} that a condition pairs with a row of {@code from}. */
    record Update(String from, String condition, String isPaired, Map<String, String> values) {}

    private final Workbench bench;
    private final LakeTable table;
    private final Job job;
    /** Files that go without a trace. */
    private final List<FileScanTask> dropped = new ArrayList<>();
    /** Files that are written anew, by location. */
    private final Set<String> touched = new HashSet<>();
    /** Queries for the location and the position of rows that go. */
    private final List<String> leaving = new ArrayList<>();

    Rewrite(Workbench bench, LakeTable table, Job job) {
        this.bench = bench;
        this.table = table;
        this.job = job;
    }

    /** The first column that keeps a table's files from being written anew, if one does. */
    static Optional<NestedField> obstacle(Schema schema) {
        return schema.columns().stream()
                .filter(field -> ColumnTypes.type(field).isEmpty())
                .findFirst();
    }

    static void checkPossible(TableName name, Schema schema) {
        obstacle(schema).ifPresent(field -> {
            throw Failures.unsupported(
                    name,
                    "the column " + field.name() + " of the type " + field.type() + ", which Loadbay cannot write",
                    "So it cannot change stored rows here, but only add rows or replace them all.");
        });
    }

    void drop(List<FileScanTask> files) {
        dropped.addAll(files);
    }

    /** The files that are left so far. */
    List<FileScanTask> files() {
        return LakeTable.without(table.files(), dropped);
    }

    /** Notes the files of the rows that a FROM clause finds among {@code rows}. */
    void touch(StoredRows rows, String from) {
        bench.sql.forEach(
                "SELECT DISTINCT " + StoredRows.FILE + " FROM " + from,
                row -> LakeTable.location(rows.files.get(row.getInt(1))),
                touched::add);
    }

    /** Takes out those of {@code rows} whose places are in a table. */
    void remove(StoredRows rows, String places) {
        touch(rows, places);
        leaving.add("SELECT " + locationIn(rows) + ", " + StoredRows.POSITION + " FROM " + places);
    }

    private static String locationIn(StoredRows rows) {
        return rows.files.stream()
                .map(task -> Sql.literal(LakeTable.location(task)))
                .collect(joining(", ", "([", "]::VARCHAR[])[" + StoredRows.FILE + " + 1]"));
    }

    /** A query for those of {@code rows} that stay. */
    String staying(StoredRows rows, List<NestedField> columns, Map<Integer, Integer> retyped) {
        String join = " ANTI JOIN (" + String.join(" UNION ALL ", leaving)
                + ") AS l(_loadbay_location, _loadbay_row) ON _loadbay_location = " + locationIn(rows)
                + " AND _loadbay_row = " + StoredRows.POSITION;
        return rows.query(columns, retyped, leaving.isEmpty() ? "" : join);
    }

    void into(Commit commit, @Nullable Update update) throws IOException {
        commit.remove(dropped);
        boolean all = commit.retyped().values().stream()
                .anyMatch(id -> !table.hasOnlyNulls(table.schema().findField(id)));
        StoredRows rows = new StoredRows(
                bench,
                table,
                files().stream()
                        .filter(task -> all || touched.contains(LakeTable.location(task)))
                        .toList());
        if (rows.files.isEmpty()) {
            return;
        }
        checkPossible(table.name, commit.table().schema());
        List<NestedField> columns = commit.table().schema().columns();
        String values = columns.stream()
                .map(field -> value(field.name(), update) + " AS " + Sql.quote(field.name()))
                .collect(joining(", "));
        String from = "(" + staying(rows, columns, commit.retyped()) + ") AS t"
                + (update == null ? "" : " LEFT JOIN " + update.from() + " ON " + update.condition());
        write(commit, bench.sorted("SELECT " + values + ", " + StoredRows.PLACE + " FROM " + from, StoredRows.PLACE));
        commit.remove(rows.files);
    }

    private static String value(String column, @Nullable Update update) {
        String stored = "t." + Sql.quote(column);
        return update == null || !update.values().containsKey(column)
                ? stored
                : "CASE WHEN " + update.isPaired() + " THEN " + update.values().get(column) + " ELSE " + stored
                        + " END";
    }

    /** Adds rows that have all of the table's columns. */
    void write(Commit commit, Source rows) throws IOException {
        try (TableWriter writer = new TableWriter(
                commit, Commit.Kind.CARRIED, commit.table().schema().columns(), Map.of(), job)) {
            writer.copy(rows);
            writer.finish();
        }
    }
}
