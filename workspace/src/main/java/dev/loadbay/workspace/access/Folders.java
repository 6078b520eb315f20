package dev.loadbay.workspace.access;

import dev.loadbay.core.Code;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.state.StateStore;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;

/** The folders, who holds what in each, and which tables are in them. It checks no permission; {@link Permissions} does. */
public record Folders(Sql sql) {
    /** Its editors may create tables on the {@code connections} of these names. */
    public record Folder(String id, String name, List<String> connections) {}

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

    /** By table, its folder. */
    public Map<String, String> placements(String connection) {
        Map<String, String> folders = new HashMap<>();
        sql.forEach(
                "SELECT table_name, folder FROM placements WHERE connection = ? AND folder <> ''",
                row -> Map.entry(row.getString(1), row.getString(2)),
                placed -> folders.put(placed.getKey(), placed.getValue()),
                connection);
        return folders;
    }

    /** Moves a table, with its history. The empty {@code folder} is none. */
    public void move(String connection, TableName table, String folder) {
        sql.execute(
                "INSERT INTO placements VALUES (?, ?, ?, 0) ON CONFLICT (connection, table_name) DO UPDATE SET folder = excluded.folder",
                connection,
                table.toString(),
                folder);
    }

    /** Places the table that an import has created. The history of an earlier table of its name stays behind. */
    public void placeNew(String connection, TableName table, String folder, String importId) {
        sql.execute(
                "INSERT INTO placements SELECT ?, ?, ?, serial FROM imports WHERE id = ?"
                        + " ON CONFLICT (connection, table_name) DO UPDATE SET folder = excluded.folder, since = excluded.since",
                connection,
                table.toString(),
                folder,
                importId);
    }

    /** For a table that is gone, so that whoever had it gets no later table of its name. */
    public void forget(String connection, TableName table) {
        sql.execute(
                "UPDATE placements SET folder = '', since = (SELECT coalesce(max(serial), 0) + 1 FROM imports) WHERE connection = ? AND table_name = ?",
                connection,
                table.toString());
    }
}
