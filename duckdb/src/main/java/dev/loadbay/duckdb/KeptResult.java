package dev.loadbay.duckdb;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.type.DataType;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * A query's rows in a temporary table, to be read a few megabytes at a time. It is for rows that are too wide to stream:
 * DuckDB streams thousands of rows at once, in memory that it does not count, whereas a table goes to disk.
 */
final class KeptResult implements AutoCloseable {
    private static final int PART_BYTES = 2 << 20;
    private static final AtomicLong NAMES = new AtomicLong();

    private final Sql sql;
    private final String table = "temp.main._loadbay_result_" + NAMES.incrementAndGet();
    private final List<DataType> types;

    /** {@code types} are those of the query's columns. */
    KeptResult(Sql sql, String query, List<DataType> types) {
        this.sql = sql;
        this.types = types;
        String sizes = IntStream.range(0, types.size())
                .filter(i -> types.get(i).isBytes())
                .mapToObj(i -> ", " + (types.get(i) == DataType.BINARY ? "octet_length" : "strlen") + "(c" + i + ")")
                .collect(joining());
        sql.execute("CREATE TEMP TABLE " + table + " AS SELECT *, list_sum([" + Long.BYTES * types.size() + sizes
                + "])::BIGINT AS bytes FROM (" + query + ") AS q(" + ArrowFeed.columns(types.size()) + ")");
    }

    /** The queries that give the rows, in order. */
    List<String> parts() {
        String select = "SELECT " + ArrowFeed.columns(types.size()) + " FROM " + table + " WHERE rowid BETWEEN ";
        return sql.list(
                "SELECT min(place), max(place) FROM (SELECT rowid AS place, sum(bytes) OVER (ORDER BY rowid) // "
                        + PART_BYTES + " AS part FROM " + table + ") GROUP BY part ORDER BY part",
                row -> select + row.getLong(1) + " AND " + row.getLong(2));
    }

    @Override
    public void close() {
        try {
            sql.execute("DROP TABLE " + table);
        } catch (Refusal _) {
            // The transaction has failed, and the table goes with it.
        }
    }
}
