package dev.loadbay.destinations;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Sql;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Rows;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.load.Longs;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The file's rows with their lines, in a table that only this connection sees. There they can be joined and split. */
final class Staging {
    private static final String NAME = "_loadbay_staging";
    private static final String LINE_COLUMN = "_loadbay_line";
    private static final int LINES_IN_A_STATEMENT = 2000;

    /** The line of a staged row. */
    static final String LINE = "s." + LINE_COLUMN;

    private final Database database;
    private final Map<String, ColumnPlan> columns = new LinkedHashMap<>();
    private final TableName name;
    private final Database.BulkInsert insert;
    private boolean indexed;
    private long rowCount;

    Staging(Database database, ImportPlan plan) {
        this.database = database;
        plan.columns().forEach(column -> columns.put(column.name(), column));
        String definitions = plan.columns().stream()
                .map(column -> Sql.quote(column.name()) + " "
                        + column.target().staging().sqlType())
                .collect(joining(", "));
        Table table = plan.target().table();
        List<TableColumn> unindexedKey = plan.key().stream()
                .filter(_ -> table != null && !table.isUnique(plan.key()))
                .map(key -> column(key).target())
                .toList();
        database.beforeStaging(plan.target().name());
        name = database.createStaging(NAME, LINE_COLUMN, definitions, unindexedKey);
        List<Database.Field> fields = Stream.concat(
                        Database.Field.of(plan).stream(), Stream.of(new Database.Field(LINE_COLUMN, DataType.INTEGER)))
                .toList();
        insert = database.insert(name, fields, List.of(), false);
    }

    Load.Writer newWriter() {
        Load.Writer writer = insert.newWriter();
        return rows -> {
            List<Column> withLines = new ArrayList<>(rows.columns());
            withLines.add(new Values(rows.lines(), new long[0], new long[rows.count() / Long.SIZE + 1]));
            return writer.encode(new Rows(rows.count(), withLines));
        };
    }

    /** {@code joined} are the columns that statements will join on. */
    void finish(Collection<String> joined) {
        rowCount = insert.finish();
        database.analyze(
                name,
                Stream.concat(Stream.of(LINE_COLUMN), joined.stream().filter(this::has))
                        .distinct()
                        .toList());
    }

    void close() {
        insert.close();
    }

    TableName name() {
        return name;
    }

    /** The table with its alias, for a FROM clause. */
    String from() {
        return database.qualified(name) + " AS s";
    }

    long rowCount() {
        return rowCount;
    }

    boolean has(String column) {
        return columns.containsKey(column);
    }

    ColumnPlan column(String column) {
        return requireNonNull(columns.get(column));
    }

    /** A staged value as the table's column takes it. */
    String value(String column) {
        String cast = column(column).target().staging().cast();
        return cast == null ? "s." + Sql.quote(column) : "CAST(s." + Sql.quote(column) + " AS " + cast + ")";
    }

    /** The condition that a staged row and a row of {@code t} agree in these columns. */
    String matches(List<String> key) {
        return key.stream()
                .map(column -> database.isSame(value(column), column(column).target()))
                .collect(joining(" AND "));
    }

    /** The lines that a FROM clause finds, in order. */
    Longs lines(String from) {
        return numbers("SELECT " + LINE + " FROM " + from + " ORDER BY 1");
    }

    Longs linesAfter(long line, long count) {
        indexLines();
        return numbers(
                "SELECT " + LINE + " FROM " + from() + " WHERE " + LINE + " > " + line + " ORDER BY 1 LIMIT " + count);
    }

    private Longs numbers(String query) {
        Longs.Builder numbers = new Longs.Builder();
        database.sql().forEachOfMany(query, row -> row.getLong(1), numbers::add);
        return numbers.build();
    }

    /** The condition that a staged row has a value in each of these columns. */
    static String filled(List<String> columns) {
        return columns.stream()
                .map(column -> "s." + Sql.quote(column) + " IS NOT NULL")
                .collect(joining(" AND "));
    }

    static String between(long first, long last) {
        return LINE + " BETWEEN " + first + " AND " + last;
    }

    void remove(Longs lines) {
        for (long from = 0; from < lines.size(); from += LINES_IN_A_STATEMENT) {
            indexLines();
            long to = Math.min(lines.size(), from + LINES_IN_A_STATEMENT);
            String list = lines.stream(from, to).mapToObj(Long::toString).collect(joining(","));
            database.sql()
                    .execute("DELETE FROM " + database.qualified(name) + " WHERE " + LINE_COLUMN + " BETWEEN "
                            + lines.get(from) + " AND " + lines.get(to - 1) + " AND " + LINE_COLUMN + " IN (" + list
                            + ")");
        }
        rowCount -= lines.size();
    }

    private void indexLines() {
        if (!indexed) {
            indexed = true;
            database.indexLines(name, LINE_COLUMN);
        }
    }
}
