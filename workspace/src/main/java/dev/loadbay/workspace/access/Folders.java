package dev.loadbay.workspace.access;

import dev.loadbay.core.Code;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.state.Addresses;
import dev.loadbay.workspace.state.StateStore;
import dev.loadbay.workspace.state.Version;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The folders, who holds what in each, and which tables are in them. It checks no permission; {@link Permissions} does. */
public record Folders(Sql sql) {
    private static final String OF_TABLE = " WHERE database_id = ? AND table_name = ?";

    /** Its editors may create tables on the {@code connections} of these names. */
    public record Folder(String id, String name, List<String> connections) {
        public String version() {
            return Version.of(name, connections);
        }
    }

    /** {@code holder} is an account's or a group's id. */
    public record Grant(String holder, Level level) {}

    public List<Folder> list() {
        return sql.list(
                "SELECT id, name, connections FROM folders ORDER BY lower(name)",
                row -> new Folder(
                        row.getString(1), row.getString(2), List.of(Json.read(row.getString(3), String[].class))));
    }

    public Folder get(String id) {
        return find(folder -> folder.id().equals(id), id);
    }

    public Folder named(String name) {
        return find(folder -> folder.name().equalsIgnoreCase(name), name);
    }

    private Folder find(Predicate<Folder> wanted, String given) {
        return list().stream()
                .filter(wanted)
                .findFirst()
                .orElseThrow(() -> new Refusal(Code.NOT_FOUND, "There is no folder " + Words.quoted(given) + "."));
    }

    public Folder save(String id, String name, List<String> connections) {
        String checked = Labels.checked(
                name,
                "folder",
                list().stream().filter(other -> !other.id().equals(id)).map(Folder::name));
        sql.execute(
                "INSERT INTO folders VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET name = excluded.name, connections = excluded.connections",
                id,
                checked,
                Json.write(connections));
        return get(id);
    }

    /** What was in it is then in no folder, and so the admins'. */
    public void delete(String id) {
        StateStore.inTransaction(sql, () -> {
            sql.execute("DELETE FROM grants WHERE folder = ?", id);
            sql.execute("UPDATE placements SET folder = '' WHERE folder = ?", id);
            sql.execute("UPDATE flows SET folder = '' WHERE folder = ?", id);
            sql.execute("DELETE FROM folders WHERE id = ?", id);
        });
    }

    /** A later connection of the same name may lead elsewhere, so no folder stays open to it. */
    public void closeTo(String connection) {
        for (Folder folder : list()) {
            save(
                    folder.id(),
                    folder.name(),
                    folder.connections().stream()
                            .filter(name -> !name.equalsIgnoreCase(connection))
                            .toList());
        }
    }

    public List<Grant> grants(String folder) {
        return sql.list(
                "SELECT holder, level FROM grants WHERE folder = ? ORDER BY holder",
                row -> new Grant(row.getString(1), Level.valueOf(row.getString(2))),
                folder);
    }

    public void setGrants(String folder, List<Grant> grants) {
        StateStore.inTransaction(sql, () -> {
            sql.execute("DELETE FROM grants WHERE folder = ?", folder);
            for (Grant grant : grants) {
                if (sql.number(
                                "SELECT count(*) FROM (SELECT id FROM accounts UNION ALL SELECT id FROM account_groups) AS holders WHERE id = ?",
                                grant.holder())
                        == 0) {
                    throw new Refusal(
                            Code.NOT_FOUND, "There is no user or group " + Words.quoted(grant.holder()) + ".");
                }
                sql.execute(
                        "INSERT INTO grants VALUES (?, ?, ?) ON CONFLICT (holder, folder) DO UPDATE SET level = excluded.level",
                        folder,
                        grant.holder(),
                        grant.level().name());
            }
        });
    }

    /** By folder, the most that the account holds there, itself or through a group. */
    Map<String, Level> levelsOf(String account) {
        Map<String, Level> levels = new HashMap<>();
        sql.forEach(
                "SELECT folder, level FROM grants WHERE holder = ? OR holder IN (SELECT group_id FROM memberships WHERE account = ?)",
                row -> Map.entry(row.getString(1), Level.valueOf(row.getString(2))),
                held -> levels.merge(held.getKey(), held.getValue(), BinaryOperator.maxBy(Comparator.naturalOrder())),
                account,
                account);
        return levels;
    }

    /** By table, its folder, for the database at this address. */
    public Map<String, String> placements(String address) {
        return foldersByTable("database_id = ?", Addresses.databaseId(address));
    }

    /** Of those, the ones that were placed through this address, or are in a folder that is open to the connection of this name. */
    Map<String, String> placementsReachedBy(String name, String address) {
        List<String> open = list().stream()
                .filter(folder -> folder.connections().contains(name))
                .map(Folder::id)
                .toList();
        return foldersByTable(
                "database_id = ? AND (connection = ? OR folder IN (NULL" + ", ?".repeat(open.size()) + "))",
                Stream.concat(Stream.of(Addresses.databaseId(address), address), open.stream())
                        .toArray());
    }

    private Map<String, String> foldersByTable(String condition, Object... parameters) {
        Map<String, String> folders = new HashMap<>();
        sql.forEach(
                "SELECT table_name, folder FROM placements WHERE folder <> '' AND " + condition,
                row -> Map.entry(row.getString(1), row.getString(2)),
                placed -> folders.put(placed.getKey(), placed.getValue()),
                parameters);
        return folders;
    }

    /** Empty for a table that is in none. */
    public String folderOf(String address, TableName table) {
        return sql.first(
                        "SELECT folder FROM placements" + OF_TABLE,
                        row -> row.getString(1),
                        Addresses.databaseId(address),
                        table.toString())
                .orElse("");
    }

    /** For a connection whose address has been edited. If its database is the same, people keep the tables that they reached through it. */
    public void followAddress(String before, String after) {
        sql.execute(
                "INSERT INTO placements (connection, database_id, table_name, folder, since)"
                        + " SELECT ?, database_id, table_name, folder, since FROM placements WHERE connection = ? AND database_id = ?"
                        + " ON CONFLICT (connection, table_name) DO NOTHING",
                after,
                before,
                Addresses.databaseId(after));
    }

    /** Moves a table, with its history. The empty {@code folder} is none. */
    public void move(String address, TableName table, String folder) {
        place(
                address,
                table,
                folder,
                "SELECT coalesce(max(since), 0) FROM placements" + OF_TABLE,
                Addresses.databaseId(address),
                table.toString());
    }

    /** Places the table that an import has created. The history of an earlier table of its name stays behind. */
    public void placeNew(String address, TableName table, String folder, String importId) {
        place(address, table, folder, "SELECT serial FROM imports WHERE id = ?", importId);
    }

    /** For a table that is gone, so that whoever had it gets no later table of its name. */
    public void forget(String address, TableName table) {
        place(address, table, "", "SELECT coalesce(max(serial), 0) + 1 FROM imports");
    }

    /**
     * For a table that is about to be created in {@code folder}. If another program has dropped one of its name, that one's
     * people must not see this import, even if it fails or its process dies.
     */
    public void reserve(String address, TableName table, String folder) {
        String earlier = folderOf(address, table);
        if (!earlier.isEmpty() && !earlier.equals(folder)) {
            forget(address, table);
        }
    }

    /** A table has one folder, whichever connection leads to it. {@code since} is a query for the serial at which its history starts. */
    private void place(String address, TableName table, String folder, String since, Object... parameters) {
        String database = Addresses.databaseId(address);
        StateStore.inTransaction(sql, () -> {
            long serial = sql.number(since, parameters);
            sql.execute("DELETE FROM placements" + OF_TABLE, database, table.toString());
            sql.execute(
                    "INSERT INTO placements (connection, database_id, table_name, folder, since) VALUES (?, ?, ?, ?, ?)",
                    address,
                    database,
                    table.toString(),
                    folder,
                    serial);
        });
    }
}
