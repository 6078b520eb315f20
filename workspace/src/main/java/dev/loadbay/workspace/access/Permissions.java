package dev.loadbay.workspace.access;

import dev.loadbay.core.Code;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.state.History;
import dev.loadbay.workspace.state.HistoryEntry;
import dev.loadbay.workspace.state.SavedConnection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one place that decides what someone may do. An admin may do anything but read another's unused uploads. Anyone else
 * may do only what a folder grants them, so whatever is in no folder is the admins'. Answers are never kept, and a
 * refusal does not tell whether the thing exists.
 */
public record Permissions(Actor actor, Workspace workspace) {
    private static Refusal denial(String sentence) {
        return new Refusal(Code.FORBIDDEN, sentence);
    }

    /** For work that has waited: the actor may have been disabled meanwhile, or be an admin no longer. */
    public Permissions renewed() {
        return actor.account().isEmpty()
                ? this
                : new Permissions(workspace.accounts().actor(actor.account()).orElse(Actor.STRANGER), workspace);
    }

    public void requireAdmin() {
        if (!actor.admin()) {
            throw denial("Only an admin may do this.");
        }
    }

    /** For uploads and jobs, which are private. */
    public void requireOwn(String account) {
        if (!actor.account().equals(account)) {
            throw denial("This is someone else's.");
        }
    }

    private Map<String, Level> levels() {
        return workspace.folders().levelsOf(actor.account());
    }

    /** {@code folder} is null for what is in none. */
    public Optional<Level> levelIn(@Nullable String folder) {
        return actor.admin()
                ? Optional.of(Level.EDIT)
                : Optional.ofNullable(folder).map(levels()::get);
    }

    public boolean may(Level needed, @Nullable String folder) {
        return levelIn(folder).filter(level -> level.includes(needed)).isPresent();
    }

    /** {@code what} names the thing that is in the folder. */
    public void require(Level needed, @Nullable String folder, String what) {
        if (!may(needed, folder)) {
            throw denial("You may not " + needed + " " + what
                    + ". Ask an admin, or someone who edits its folder, to share it.");
        }
    }

    public boolean mayUpload() {
        return actor.admin() || levels().containsValue(Level.EDIT);
    }

    public void requireUploader() {
        if (!mayUpload()) {
            throw denial("This needs edit on some folder. Ask an admin to share one with you.");
        }
    }

    /** Another connection to a table's database may have other rights there, so it does not lead everyone to that table. */
    private Map<String, String> placementsReachedBy(Connection connection) {
        String address = workspace
                .connections()
                .withName(connection.name())
                .map(SavedConnection::url)
                .orElseGet(connection::address);
        return workspace.folders().placementsReachedBy(connection.name(), address);
    }

    /** Whether this connection to an import's database is one that they may use for it. */
    public boolean mayReach(HistoryEntry entry, SavedConnection connection) {
        return actor.admin()
                || (workspace.history().folderOf(entry.id()).isPresent()
                        ? workspace
                                .folders()
                                .placementsReachedBy(connection.name(), connection.url())
                                .containsKey(entry.table().toString())
                        : connection.url().equals(entry.connection()) || maySee(connection.name(), connection.url()));
    }

    /** What may be done with each of a database's tables. Null where nothing may. */
    public Function<TableName, @Nullable Level> levelsOfTables(Connection connection) {
        if (actor.admin()) {
            return _ -> Level.EDIT;
        }
        Map<String, Level> levels = levels();
        Map<String, String> folders = placementsReachedBy(connection);
        return table -> levels.get(folders.getOrDefault(table.toString(), ""));
    }

    /** {@code table} is spelled as it is stored. */
    public void requireTable(Level needed, Connection connection, TableName table) {
        if (!actor.admin()) {
            require(needed, placementsReachedBy(connection).get(table.toString()), "the table " + table);
        }
    }

    public void requireDrop(Connection connection, Table table) {
        requireTable(Level.EDIT, connection, table.name());
        if (!actor.admin() && table.memory().recipe().has(Option.APPEND_ONLY)) {
            throw denial("The table " + table.name() + " is append-only, so only an admin may drop it.");
        }
    }

    /** Whether they have a table there to view, or may create one. */
    public boolean maySee(String name, String address) {
        return actor.admin()
                || !foldersCreatingIn(name).isEmpty()
                || !Collections.disjoint(
                        levels().keySet(),
                        workspace.folders().placementsReachedBy(name, address).values());
    }

    public static Refusal unseenConnection() {
        return denial("Nothing on that connection is shared with you.");
    }

    private List<Folders.Folder> foldersCreatingIn(String connection) {
        Map<String, Level> levels = levels();
        return workspace.folders().list().stream()
                .filter(folder -> levels.get(folder.id()) == Level.EDIT
                        && folder.connections().contains(connection))
                .toList();
    }

    /**
     * Refuses an import or a check that they may not run. For a new table it gives the folder that the table goes into: the
     * chosen one, else their first that may create tables there. That is empty for an admin who has chosen none.
     */
    public @Nullable String requireImport(Connection connection, Target target, Options options) {
        Optional<String> chosen = options.find(Option.FOLDER);
        if (target.table() != null) {
            requireTable(Level.EDIT, connection, target.name());
            chosen.ifPresent(folder -> requireIn(folder, connection, target.name()));
            return null;
        }
        if (actor.admin()) {
            return chosen.map(name -> workspace.folders().named(name).id()).orElse("");
        }
        return foldersCreatingIn(connection.name()).stream()
                .filter(folder -> chosen.map(folder.name()::equalsIgnoreCase).orElse(true))
                .findFirst()
                .orElseThrow(() -> denial("You may not create a table on " + connection.name()
                        + chosen.map(name -> " in the folder " + Words.quoted(name))
                                .orElse("")
                        + ". That needs edit on a folder which an admin has opened to that connection."))
                .id();
    }

    /** Whoever names a folder means the rows for its people, and not for those of a table that has the same name. */
    private void requireIn(String chosen, Connection connection, TableName table) {
        String id = workspace.folders().folderOf(connection.address(), table);
        String actual = id.isEmpty() ? null : workspace.folders().get(id).name();
        if (chosen.equalsIgnoreCase(actual)) {
            return;
        }
        throw actual == null
                ? new Refusal(
                        Code.OTHER_FOLDER,
                        "The table " + table + " exists and is in no folder, so the people of " + Words.quoted(chosen)
                                + " would not see these rows. Choose another table, move this one there first, or name no folder.")
                : new Question(
                                Code.OTHER_FOLDER,
                                "The table " + table + " exists in the folder " + Words.quoted(actual) + ", not in "
                                        + Words.quoted(chosen)
                                        + ". Everyone with whom that folder is shared would see these rows. To keep them apart, choose another table.",
                                Option.FOLDER.answer(actual, "load them into that folder's table"))
                        .refusal();
    }

    /** A flow in no folder is the admins', and so is one that does not exist. */
    public void requireFlow(Level needed, String folder) {
        require(needed, folder, "this flow");
    }

    /** The run's import then needs edit on its table's folder, as any import does. */
    public void requireRun(String folder, boolean swapsFiles) {
        requireFlow(Level.RUN, folder);
        if (swapsFiles) {
            requireUploader();
        }
    }

    public static Refusal unseenTable(TableName table) {
        return denial("No table " + table + " is shared with you.");
    }

    public boolean mayView(HistoryEntry entry) {
        return entry.account().equals(actor.account())
                || may(Level.VIEW, workspace.history().folderOf(entry.id()).orElse(null));
    }

    /** People always see their own imports. Changing one needs its table. */
    public void requireEntry(Level needed, HistoryEntry entry) {
        if (!actor.admin() && !(needed == Level.VIEW && mayView(entry))) {
            require(needed, workspace.history().folderOf(entry.id()).orElse(null), "this import");
        }
    }

    /** The imports that they may view, of those wanted. */
    public History.Filter visible(@Nullable String connection, @Nullable TableName table) {
        return new History.Filter(
                connection, table, actor.admin() ? null : new History.Viewer(actor.account(), levels().keySet()));
    }
}
