package dev.loadbay.duckdb;

import dev.loadbay.core.Background;
import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.SqlFailures;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.TableName;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A DuckDB in memory that runs one {@link Select} over the Parquet files that it was offered, and can reach nothing else.
 * It works in UTC. What does not fit its memory spills into a private folder. Its clock starts when it is made.
 */
public final class Sandbox implements AutoCloseable {
    private static final long POLL_MILLIS = 50;

    public interface Reader<T> {
        T read(Source rows) throws IOException;
    }

    private final DuckDb database = DuckDb.inMemory();
    private final Sql sql = database.sql();
    /** By a table's qualified name, its file as a literal. */
    private final Map<String, String> files = new LinkedHashMap<>();

    private final Options limits;
    private final Job job;
    private final Duration startedAfter;
    private boolean closed;

    public Sandbox(Options limits, Job job) {
        this.limits = limits;
        this.job = job;
        startedAfter = job.elapsed();
        // A file is bound for the check of the plan, for its view and for the query, but its footer is parsed once.
        sql.execute("SET parquet_metadata_cache = true");
        var _ = Background.run("sandbox", this::watch);
    }

    public Select parse(String query) {
        return new Select(sql, query);
    }

    /** Makes a file readable as a table. Its schema is empty if it has none. */
    public void offer(TableName table, Path parquet) throws IOException {
        String file = Sql.literal(parquet.toRealPath().toString());
        String name = schema(table.schema()) + "." + Sql.quote(table.name());
        files.put(name, file);
        database.memory().readsParquet(file);
        // Empty until the query's plan has been checked.
        sql.execute("CREATE OR REPLACE TABLE " + name + " AS " + scan(file) + " LIMIT 0");
    }

    private static String scan(String file) {
        return "FROM read_parquet(" + file + ", hive_partitioning = false)";
    }

    /** Where a table that is named without a schema is looked for. */
    public void useSchema(String name) {
        sql.execute("USE " + schema(name));
    }

    private String schema(String name) {
        String qualified = "memory." + Sql.quote(name.isEmpty() ? "main" : name);
        sql.execute("CREATE SCHEMA IF NOT EXISTS " + qualified);
        return qualified;
    }

    /** Seals the database and binds the query. Each scan of the rows runs it. */
    public <T> T read(Select query, Reader<T> reader) throws IOException {
        try {
            database.memory().allow(limits.get(Option.MAX_QUERY_MEMORY));
            sql.execute("SET max_temp_directory_size = '" + limits.get(Option.MAX_QUERY_SPILL) + "B'");
            sql.execute("SET allowed_paths = [" + String.join(", ", files.values()) + "]");
            database.seal();
            SilentCasts.refuse(sql, query);
            files.forEach((name, file) -> {
                sql.execute("DROP TABLE " + name);
                sql.execute("CREATE VIEW " + name + " AS " + scan(file));
            });
            T result = reader.read(new QuerySource(database, "*", "query(" + Sql.literal(query.text) + ")", 0));
            // Rows that were cut short must not pass for all of them.
            checkpoint();
            return result;
        } catch (Refusal refusal) {
            checkpoint();
            throw explained(refusal);
        }
    }

    private Refusal explained(Refusal failure) {
        String words = String.valueOf(failure.getMessage());
        if (failure.code() == Code.DATABASE) {
            return new Refusal(Code.QUERY, words.replace("The database says: ", ""), failure);
        }
        // On a small machine the query gets less memory than its option says.
        return (words.contains(SqlFailures.NEEDS_MEMORY) && database.memory().hasAllowance())
                        || words.contains(SqlFailures.NO_ROOM_TO_SPILL)
                ? new Refusal(
                        Code.LIMIT,
                        "The query needs more than its " + Words.size(limits.get(Option.MAX_QUERY_MEMORY))
                                + " of memory and " + Words.size(limits.get(Option.MAX_QUERY_SPILL))
                                + " of disk. Raise the limits with --max-query-memory and --max-query-spill.",
                        failure)
                : failure;
    }

    public void checkpoint() {
        job.checkpoint();
        if (isOverdue()) {
            throw new Refusal(
                    Code.LIMIT,
                    "The query passed its time limit of "
                            + Words.count(limits.get(Option.QUERY_TIME_LIMIT).toSeconds(), "second")
                            + ". Nothing was changed. Raise the limit with --query-time-limit.");
        }
    }

    private boolean isOverdue() {
        Duration limit = limits.get(Option.QUERY_TIME_LIMIT);
        return limit.isPositive() && job.elapsed().minus(startedAfter).compareTo(limit) > 0;
    }

    private synchronized void watch() {
        while (!closed) {
            try {
                if (job.reasonToStop() != null || isOverdue()) {
                    sql.interrupt();
                }
            } catch (SQLException _) {
                // That statement has just ended. The next round stops any other.
            }
            try {
                wait(POLL_MILLIS);
            } catch (InterruptedException _) {
                return;
            }
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
        database.close();
    }
}
