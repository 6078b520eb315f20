package dev.loadbay.workspace.inboxes;

import dev.loadbay.core.Json;
import dev.loadbay.core.Sql;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** The inboxes, their places in the timetable, and what each knows of the files in its folder. */
record InboxStore(Sql sql) {
    private static final String ITS_TASK = " WHERE task_name = '" + InboxTask.NAME + "' AND task_instance = ?";

    /**
     * What is known of a file's name.
     *
     * @param since when this version was first seen, in milliseconds
     * @param sha256 of the content that was last dealt with under this name; empty if none was
     * @param arrival the id of that content's arrival
     */
    record Known(String version, long since, boolean isDone, String sha256, String arrival) {
        static final Known NOTHING = new Known("", 0, false, "", "");
    }

    record Timing(Instant due, boolean isRunning) {}

    List<Inbox> all() {
        return sql.list("SELECT entry FROM inboxes ORDER BY name", row -> Json.read(row.getString(1), Inbox.class));
    }

    Optional<Inbox> find(String id) {
        return sql.first("SELECT entry FROM inboxes WHERE id = ?", row -> Json.read(row.getString(1), Inbox.class), id);
    }

    void save(Inbox inbox) {
        sql.execute(
                "INSERT INTO inboxes (id, name, entry) VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET name = excluded.name, entry = excluded.entry",
                inbox.id(),
                inbox.name(),
                Json.write(inbox));
    }

    /** A round that is running is left alone. It is written here because a command has no scheduler. */
    void makeDue(Inbox inbox, Instant due) {
        sql.execute(
                "INSERT INTO scheduled_tasks (task_name, task_instance, execution_time, picked, version) VALUES (?, ?, ?, FALSE, 1)"
                        + " ON CONFLICT (task_name, task_instance) DO UPDATE SET execution_time = excluded.execution_time, version = scheduled_tasks.version + 1 WHERE NOT scheduled_tasks.picked",
                InboxTask.NAME,
                inbox.id(),
                due.toEpochMilli());
    }

    Optional<Timing> timing(Inbox inbox) {
        return sql.first(
                "SELECT execution_time, picked FROM scheduled_tasks" + ITS_TASK,
                row -> new Timing(Instant.ofEpochMilli(row.getLong(1)), row.getBoolean(2)),
                inbox.id());
    }

    void delete(Inbox inbox) {
        sql.execute("DELETE FROM scheduled_tasks" + ITS_TASK + " AND NOT picked", inbox.id());
        sql.execute("DELETE FROM inbox_files WHERE inbox = ?", inbox.id());
        sql.execute("DELETE FROM inboxes WHERE id = ?", inbox.id());
    }

    void saveRound(Inbox inbox, RoundReport round) {
        sql.execute("UPDATE inboxes SET last_round = ? WHERE id = ?", Json.write(round), inbox.id());
    }

    Optional<RoundReport> lastRound(Inbox inbox) {
        return sql.first(
                "SELECT last_round FROM inboxes WHERE id = ? AND last_round IS NOT NULL",
                row -> Json.read(row.getString(1), RoundReport.class),
                inbox.id());
    }

    /** In the order of the names, of which there is at least one. */
    List<Known> known(Inbox inbox, List<String> names) {
        List<String> keys = names.stream().map(InboxStore::key).toList();
        Map<String, Known> found = new HashMap<>();
        sql.forEach(
                "SELECT name_hash, version, since, done, sha256, arrival FROM inbox_files WHERE inbox = ? AND name_hash IN (?"
                        + ", ?".repeat(keys.size() - 1) + ")",
                row -> Map.entry(
                        row.getString(1),
                        new Known(
                                row.getString(2),
                                row.getLong(3),
                                row.getBoolean(4),
                                row.getString(5),
                                row.getString(6))),
                entry -> found.put(entry.getKey(), entry.getValue()),
                Stream.concat(Stream.of(inbox.id()), keys.stream()).toArray());
        return keys.stream().map(key -> found.getOrDefault(key, Known.NOTHING)).toList();
    }

    void noteSeen(Inbox inbox, WatchedFolder.Found file) {
        sql.execute(
                "INSERT INTO inbox_files VALUES (?, ?, ?, ?, FALSE, '', '') ON CONFLICT (inbox, name_hash) DO UPDATE SET version = excluded.version, since = excluded.since, done = FALSE WHERE inbox_files.version <> excluded.version",
                inbox.id(),
                key(file.name()),
                file.version(),
                Instant.now().toEpochMilli());
    }

    /** Does nothing if another round has got further than the arrival {@code before}. */
    void noteDone(Inbox inbox, WatchedFolder.Found file, String sha256, String arrival, String before) {
        sql.execute(
                "INSERT INTO inbox_files VALUES (?, ?, ?, 0, TRUE, ?, ?) ON CONFLICT (inbox, name_hash) DO UPDATE SET version = excluded.version, done = TRUE, sha256 = excluded.sha256, arrival = excluded.arrival WHERE inbox_files.arrival = ?",
                inbox.id(),
                key(file.name()),
                file.version(),
                sha256,
                arrival,
                before);
    }

    /** A name may be long, or hold what a database takes for no text. */
    private static String key(String name) {
        return DigestUtils.sha256Hex(name);
    }
}
