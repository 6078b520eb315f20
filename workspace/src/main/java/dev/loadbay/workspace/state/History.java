package dev.loadbay.workspace.state;

import dev.loadbay.core.Background;
import dev.loadbay.core.Code;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import dev.loadbay.core.table.TableMemory;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Status;
import dev.loadbay.workspace.access.Actor;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every import, failed ones too. */
public final class History {
    /** How long someone else's work may give no sign of life before it is taken for dead. */
    public static final Duration SILENCE = Duration.ofSeconds(15);

    private static final Duration HEARTBEAT = Duration.ofSeconds(3);
    private static final int READ_AT_ONCE = 500;
    private static final int SHORTEST_ID = 8;
    private static final int LONGEST_FILE_KEY = 600;
    private static final String LAST_ID = "ffffffff-ffff-ffff-ffff-ffffffffffff";

    private static final String NOBODY = "";
    private static final String FOLDER =
            "SELECT max(folder) FROM placements p WHERE p.database_id = imports.database_id AND p.table_name = imports.table_name AND p.since <= imports.serial";

    /** The imports that threads of this process are working on. */
    private static final List<String> CLAIMED = new CopyOnWriteArrayList<>();

    private final Sql sql;

    public interface Claim extends AutoCloseable {
        @Override
        void close();
    }

    /**
     * Which imports are wanted. A null stands for all, and so does a table's empty schema.
     *
     * @param connection any address of their database
     * @param viewer only their own, and those into the tables of their folders
     */
    public record Filter(
            @Nullable String connection,
            @Nullable TableName table,
            @Nullable Viewer viewer) {
        public Filter(@Nullable String connection, @Nullable TableName table) {
            this(connection, table, null);
        }

        /** Adds the condition's values to {@code parameters}. */
        private String where(List<Object> parameters) {
            StringBuilder where = new StringBuilder(" WHERE TRUE");
            if (connection != null) {
                where.append(" AND database_id = ?");
                parameters.add(Addresses.databaseId(connection));
            }
            if (table != null) {
                boolean anySchema = table.schema().isEmpty();
                where.append(
                        anySchema
                                ? " AND lower(table_name) LIKE lower(?) ESCAPE '!'"
                                : " AND lower(table_name) = lower(?)");
                parameters.add(anySchema ? "%" + table.toString().replaceAll("[!%_]", "!$0") : table.toString());
            }
            if (viewer != null) {
                where.append(" AND (account = ? OR (" + FOLDER + ") IN (NULL")
                        .repeat(", ?", viewer.folders().size())
                        .append("))");
                parameters.add(viewer.account());
                parameters.addAll(viewer.folders());
            }
            return where.toString();
        }
    }

    public record Viewer(String account, Set<String> folders) {}

    public History(Sql sql) {
        this.sql = sql;
    }

    /** Does the slow part of a first {@link #save}, for a caller that can do it beside other work. */
    public static void prepare() {
        Json.prepare(HistoryEntry.class, Report.Column.class, TableMemory.class);
        identity(ProcessHandle.current());
    }

    /** Keeps an import from being taken for an orphan, until the claim is closed. Other machines learn of it by a heartbeat. */
    public static Claim claim(String id, @Nullable SharedState shared) {
        CLAIMED.add(id);
        CountDownLatch closed = new CountDownLatch(1);
        if (shared != null) {
            var _ = Background.run("heartbeat", () -> beatUntil(closed, id, shared.open()));
        }
        return () -> {
            closed.countDown();
            CLAIMED.remove(id);
        };
    }

    private static void beatUntil(CountDownLatch closed, String id, Sql sql) {
        try {
            while (!closed.await(HEARTBEAT.toMillis(), TimeUnit.MILLISECONDS)) {
                try {
                    sql.execute(
                            "UPDATE imports SET alive_at = ? WHERE id = ?",
                            Instant.now().getEpochSecond(),
                            id);
                } catch (Refusal _) {
                    // The next beat may get through. If none does, the table's turn still shields the import.
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    /** Adds the entry, or replaces its earlier self. */
    public void save(HistoryEntry entry) {
        save(entry, entry.report().status());
    }

    /** Marks an entry as this process's work, so that it is settled from the ledger should the process die. */
    public void saveUnsettled(HistoryEntry entry) {
        save(entry, Status.RUNNING);
    }

    private void save(HistoryEntry entry, Status status) {
        sql.execute(
                "INSERT INTO imports (id, connection, database_id, table_name, status, process, alive_at, loaded, retry_of, account, file, entry) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
                        + " ON CONFLICT (id) DO UPDATE SET table_name = excluded.table_name, status = excluded.status, process = excluded.process, alive_at = excluded.alive_at, loaded = excluded.loaded, retry_of = coalesce(excluded.retry_of, imports.retry_of), entry = excluded.entry"
                        // A server that was taken for dead, and wakes, cannot unsay what its successor has loaded.
                        + " WHERE excluded.loaded OR NOT imports.loaded OR excluded.status = 'undone'",
                entry.id(),
                entry.connection(),
                Addresses.databaseId(entry.connection()),
                entry.report().table(),
                status.toString(),
                entry.report().status() == Status.UNKNOWN ? NOBODY : identity(ProcessHandle.current()),
                Instant.now().getEpochSecond(),
                entry.report().status().isLoaded(),
                entry.retryOf(),
                entry.account(),
                fileKey(entry.report().file(), entry.fileName()),
                Json.write(entry));
    }

    /** Changes what an entry says, but not where it stands. One that is not there is left so. */
    public void rewrite(String id, UnaryOperator<HistoryEntry> change) {
        StateStore.inTransaction(
                sql,
                () -> sql.first("SELECT entry FROM imports WHERE id = ?", History::entry, id)
                        .ifPresent(entry -> sql.execute(
                                "UPDATE imports SET entry = ? WHERE id = ?", Json.write(change.apply(entry)), id)));
    }

    /** Oldest first, with few of them in memory. */
    public void forEach(Filter filter, Consumer<HistoryEntry> action) {
        List<Object> parameters = new ArrayList<>();
        List<Long> serials = sql.list(
                "SELECT serial FROM imports" + filter.where(parameters) + " ORDER BY serial",
                row -> row.getLong(1),
                parameters.toArray());
        serials.stream()
                .map(String::valueOf)
                .gather(Gatherers.windowFixed(READ_AT_ONCE))
                .forEach(some -> sql.forEach(
                        "SELECT entry FROM imports WHERE serial IN (" + String.join(", ", some) + ") ORDER BY serial",
                        History::entry,
                        action));
    }

    /** Whether it is known to have rows in its table.  */
    public boolean hasLoaded(String id) {
        return sql.number("SELECT count(*) FROM imports WHERE id = ? AND loaded", id) > 0;
    }

    /** The latest import that loaded a file of this label, from whichever folder. A file without rows does not count. */
    public Optional<HistoryEntry> lastLoaded(String connection, TableName table, String label, String fileName) {
        return importsOfFile(
                        "retry_of IS NULL AND (loaded OR status = 'superseded')",
                        connection,
                        table,
                        fileKey(label, fileName))
                .filter(entry -> entry.report().rows().read() > 0)
                .findFirst();
    }

    /** Whether an inbox has brought a file of this label to the table, whatever became of it. */
    public boolean hasComeByInbox(String connection, TableName table, String label, String fileName) {
        return importsOfFile(
                        "account = '' AND entry LIKE '%\"user\":\"" + Actor.INBOX + "%'",
                        connection,
                        table,
                        fileKey(label, fileName))
                .findFirst()
                .isPresent();
    }

    /** Newest first. Each is looked up when it is wanted. */
    private Stream<HistoryEntry> importsOfFile(String condition, String connection, TableName table, String file) {
        LongFunction<Optional<Map.Entry<Long, HistoryEntry>>> before = serial -> sql.first(
                "SELECT serial, entry FROM imports WHERE file = ? AND database_id = ? AND table_name = ? AND serial < ? AND "
                        + condition + " ORDER BY serial DESC LIMIT 1",
                row -> Map.entry(row.getLong("serial"), entry(row)),
                file,
                Addresses.databaseId(connection),
                table.toString(),
                serial);
        return Stream.iterate(
                        before.apply(Long.MAX_VALUE),
                        Optional::isPresent,
                        last -> before.apply(last.orElseThrow().getKey()))
                .map(found -> found.orElseThrow().getValue());
    }

    /** Whether it is a server's job that has not ended. */
    public boolean isToRunAgain(String id) {
        return sql.number("SELECT count(*) FROM jobs WHERE id = ? AND NOT ended AND NOT cancelled", id) > 0;
    }

    public boolean has(String id) {
        return sql.number("SELECT count(*) FROM imports WHERE id = ?", id) > 0;
    }

    /** The import with this id, of which the first eight characters are enough. */
    public HistoryEntry get(String id) {
        String start = id.strip().toLowerCase(Locale.ROOT);
        List<HistoryEntry> found = sql.list(
                "SELECT entry FROM imports WHERE id BETWEEN ? AND ? LIMIT 2",
                History::entry,
                start,
                start + LAST_ID.substring(Math.min(start.length(), LAST_ID.length())));
        if (found.isEmpty() || start.length() < SHORTEST_ID) {
            throw new Refusal(
                    Code.NOT_FOUND, "There is no import " + Words.quoted(id) + ". The history command lists them.");
        }
        if (found.size() > 1) {
            throw new Refusal(Code.NOT_FOUND, "Several ids start with " + Words.quoted(id) + ". Give the whole id.");
        }
        return found.getFirst();
    }

    /** Newest first. */
    public List<HistoryEntry> list(Filter filter, long offset, long limit) {
        List<Object> parameters = new ArrayList<>();
        String query = "SELECT entry FROM imports" + filter.where(parameters) + " ORDER BY serial DESC LIMIT " + limit
                + " OFFSET " + offset;
        return sql.list(query, History::entry, parameters.toArray());
    }

    public long count(Filter filter) {
        List<Object> parameters = new ArrayList<>();
        String query = "SELECT count(*) FROM imports" + filter.where(parameters);
        return sql.number(query, parameters.toArray());
    }

    /** The folder of the table that an import went into, if that table is still there and in one. */
    public Optional<String> folderOf(String id) {
        return sql.first("SELECT coalesce((" + FOLDER + "), '') FROM imports WHERE id = ?", row -> row.getString(1), id)
                .filter(folder -> !folder.isEmpty());
    }

    /** The retries of an import that have stored rows, or may have. Newest first. */
    public List<HistoryEntry> retries(String id) {
        return sql.list(
                "SELECT entry FROM imports WHERE retry_of = ? AND (loaded OR status IN ('undone', 'unknown')) ORDER BY serial DESC",
                History::entry,
                id);
    }

    /** The retries of an import whose rows are in the table, newest first. */
    public List<String> liveRetries(String id) {
        return sql.list(
                "SELECT id FROM imports WHERE retry_of = ? AND loaded ORDER BY serial DESC",
                row -> row.getString(1),
                id);
    }

    /** The imports that are marked as running although their process, or their thread of this one, is gone. */
    public List<HistoryEntry> orphans() {
        return sql
                .list(
                        "SELECT id, process FROM imports WHERE status = 'running' AND (alive_at < ? OR process = '')",
                        row -> Map.entry(row.getString(1), row.getString(2)),
                        sql.pool() == null
                                ? Long.MAX_VALUE
                                : Instant.now().minus(SILENCE).getEpochSecond())
                .stream()
                .filter(running -> !isAtWork(running.getKey(), running.getValue()))
                .map(running -> get(running.getKey()))
                .toList();
    }

    private boolean isAtWork(String id, String process) {
        if (!process.equals(identity(ProcessHandle.current()))) {
            return !process.equals(NOBODY) && sql.pool() == null && isAlive(process);
        }
        // It may have ended since it was listed.
        return CLAIMED.contains(id)
                || sql.number("SELECT count(*) FROM imports WHERE id = ? AND status = 'running'", id) == 0;
    }

    /** The label without its folder. It may be too long for an index, or hold what a database takes for no text. */
    private static String fileKey(String label, @Nullable String fileName) {
        String file = fileName == null ? label : label.substring(Math.max(0, label.lastIndexOf(fileName)));
        return file.substring(Math.max(0, file.length() - LONGEST_FILE_KEY)).replace('\0', ' ');
    }

    private static HistoryEntry entry(ResultSet row) throws SQLException {
        return Json.read(row.getString("entry"), HistoryEntry.class);
    }

    /** A process's number is used again in time, but not with the same start. */
    private static String identity(ProcessHandle process) {
        return process.pid() + "@"
                + process.info().startInstant().map(Instant::getEpochSecond).orElse(0L);
    }

    /** The start is worked out from the time of boot, which moves a little when the clock is set. */
    private static boolean isAlive(String identity) {
        String[] parts = identity.split("@", 2);
        return ProcessHandle.of(Long.parseLong(parts[0]))
                .filter(process -> process.info().command().isPresent()
                        || !process.info()
                                .user()
                                .equals(ProcessHandle.current().info().user()))
                .map(process -> process.info()
                        .startInstant()
                        .map(start -> Math.abs(start.getEpochSecond() - Long.parseLong(parts[1])) < 5)
                        .orElse(true))
                .orElse(false);
    }
}
