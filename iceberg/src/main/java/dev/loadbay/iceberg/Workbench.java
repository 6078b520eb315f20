package dev.loadbay.iceberg;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Scratch;
import dev.loadbay.core.Sql;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import dev.loadbay.destinations.JdbcSource;
import dev.loadbay.destinations.Watchdog;
import dev.loadbay.destinations.duckdb.DuckDbDatabase;
import dev.loadbay.duckdb.ArrowFeed;
import dev.loadbay.duckdb.DuckDb;
import dev.loadbay.duckdb.QuerySource;
import dev.loadbay.duckdb.Select;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.io.FileIO;

/** A DuckDB database for one piece of work, which spills to disk and is stopped when the job is. */
final class Workbench implements AutoCloseable {
    final DuckDbDatabase database;
    final Sql sql;

    private final Job job;
    private final DuckDb duckDb;
    private final Watchdog watchdog;
    private final Scratch downloads = new Scratch();
    private final Map<String, Path> local = new HashMap<>();
    private int names;

    Workbench(int columnCount, Job job) {
        this(DuckDb.spilling(columnCount), "main", job);
    }

    Workbench(DuckDb duckDb, String defaultSchema, Job job) {
        this.job = job;
        this.duckDb = duckDb;
        duckDb.useUtc();
        database = new DuckDbDatabase(duckDb, defaultSchema);
        sql = duckDb.sql();
        watchdog = new Watchdog(database, job);
    }

    /** A name that no other table here has. */
    String newName() {
        return "_loadbay_" + names++;
    }

    /** Runs a query into a table, and gives its name. */
    String keep(String query) {
        String name = newName();
        sql.execute("CREATE TEMP TABLE " + name + " AS " + query);
        return name;
    }

    long count(String from) {
        return sql.number("SELECT count(*) FROM " + from);
    }

    Source select(String selectList, String from) {
        return select(selectList, from, 0);
    }

    Source select(String selectList, String from, long expectedRows) {
        return new QuerySource(duckDb, selectList, from, expectedRows);
    }

    /** Makes room for the rows of these Parquet files. */
    void expect(Collection<Path> files) {
        duckDb.memory().readsParquet(list(files));
    }

    /**
     * A query's rows in the order of some of its columns, and without those. They are kept in a table first, because a
     * join and a sort that run at once can need more memory than there is.
     */
    Source sorted(String query, String byColumns) {
        return select("* EXCLUDE (" + byColumns + ")", keep(query) + " ORDER BY " + byColumns);
    }

    /** Makes a table of the rows that are fed, with the columns c0, c1 and so on. */
    ArrowFeed feed(String table, List<DataType> types) {
        return new ArrowFeed(duckDb, types, "CREATE TEMP TABLE " + table + " AS FROM " + ArrowFeed.VIEW);
    }

    /** Shows rows under the name of their Iceberg table. */
    void show(TableName name, String query) {
        database.createSchema(name.schema());
        sql.execute("CREATE OR REPLACE VIEW " + database.qualified(name) + " AS " + query);
    }

    /** A table's file where DuckDB can read it, which for one in S3 is a copy. */
    Path fetch(FileIO files, ContentFile<?> file) {
        return local.computeIfAbsent(
                file.location(),
                location -> Failures.worded(() -> {
                    if (files instanceof LocalFiles) {
                        return LocalFiles.path(location);
                    }
                    Path copy = downloads.newFile();
                    try (InputStream in =
                            files.newInputFile(location, file.fileSizeInBytes()).newStream()) {
                        job.copy(in, copy);
                    }
                    return copy;
                }));
    }

    /** Refuses a user's query that does more than read tables, since it could overwrite the files that it may read. */
    Select parse(String query) {
        try {
            return new Select(sql, query);
        } catch (Refusal refusal) {
            String reason = String.valueOf(refusal.getMessage());
            throw reason.contains("one SELECT") ? JdbcSource.notASelect() : new Refusal(Code.DATABASE, reason, refusal);
        }
    }

    /** A query that has passed {@link #parse}. It can reach no files but those that have been fetched. */
    Source query(String query) {
        sql.execute("SET allowed_paths = " + list(local.values()));
        return database.query(query);
    }

    static String list(Collection<Path> files) {
        return files.stream().map(file -> Sql.literal(file.toString())).collect(joining(", ", "[", "]"));
    }

    @Override
    public void close() throws IOException {
        watchdog.close();
        try (downloads) {
            duckDb.close();
        }
    }
}
