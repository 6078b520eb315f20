package dev.loadbay.duckdb;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Sql;
import java.util.List;
import java.util.Map;

/** Tells how many bytes of text a stored row may have, without reading them all. */
final class RowWidths {
    /** Rows below this need no more memory than any others. */
    static final int NARROW = 4096;

    /** Listing a table's segments takes longer as it grows. Its statistics are quick, but cannot be had without reading some rows. */
    private static final int MOST_ROWS_TO_LIST = 500_000;

    private static final int SAMPLE_ROWS = 16;

    private RowWidths() {}

    /** The sum of each column's longest value. The name is quoted. */
    static long ofTable(Sql sql, String table, long rowCount) {
        if (rowCount > MOST_ROWS_TO_LIST) {
            return sql.number(
                    "SELECT coalesce(list_sum([*COLUMNS(*)]), 0) FROM (SELECT stats(COLUMNS(*)).max_string_length::BIGINT FROM "
                            + table + " LIMIT 1)");
        }
        return sql.number(
                "SELECT coalesce(sum(longest), 0) FROM (SELECT max(stats.max_string_length::BIGINT) AS longest"
                        + " FROM pragma_storage_info(" + Sql.literal(table)
                        + ") WHERE segment_type IN ('VARCHAR', 'BLOB', 'JSON') GROUP BY column_path)");
    }

    /** The average of the widest row group. The files are a literal, or a list of them. */
    static long ofParquet(Sql sql, String files) {
        long width = sql.number("SELECT coalesce(max(width), 0) FROM (SELECT sum(total_uncompressed_size)"
                + " // greatest(max(row_group_num_rows), 1) AS width FROM parquet_metadata(" + files
                + ") GROUP BY file_name, row_group_id)");
        return width < NARROW ? width + ofDictionaries(sql, files) : width;
    }

    /** A dictionary holds a value once, however many rows have it. So the first rows of one file are looked at. */
    private static long ofDictionaries(Sql sql, String files) {
        List<Map.Entry<String, String>> columns = sql.list(
                "SELECT arg_max(file_name, total_uncompressed_size), path_in_schema FROM parquet_metadata(" + files
                        + ") WHERE type = 'BYTE_ARRAY' AND encodings LIKE '%DICTIONARY%' AND total_uncompressed_size > "
                        + NARROW
                        + " AND path_in_schema NOT LIKE '%, %' GROUP BY 2 ORDER BY max(total_uncompressed_size) DESC",
                row -> Map.entry(row.getString(1), row.getString(2)));
        if (columns.isEmpty()) {
            return 0;
        }
        String names =
                columns.stream().map(column -> Sql.literal(column.getValue())).collect(joining(", "));
        return sql.number(
                "SELECT coalesce(list_sum([*COLUMNS(*)]), 0) FROM (SELECT max(strlen(COLUMNS(*)::VARCHAR)) FROM (SELECT COLUMNS(lambda c: c IN ("
                        + names + ")) FROM read_parquet("
                        + Sql.literal(columns.getFirst().getKey())
                        + ", hive_partitioning = false) LIMIT " + SAMPLE_ROWS + "))");
    }
}
