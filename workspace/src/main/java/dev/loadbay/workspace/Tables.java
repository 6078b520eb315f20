package dev.loadbay.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Compacted;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Recipe;
import dev.loadbay.core.pipeline.Tuning;
import dev.loadbay.core.plan.Names;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.Provenance;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableMemory;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.access.Folders;
import dev.loadbay.workspace.access.Level;
import dev.loadbay.workspace.erasure.KeptCopies;
import dev.loadbay.workspace.state.Version;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Looks at, writes out and removes the stored tables of one database, as far as the actor may. {@code options} give the limits. */
public record Tables(Workspace workspace, Connection connection, Options options, Job job) {
    private static final int MOST_COMPARED = 300;
    private static final int MOST_SUGGESTED = 5;

    /** A table that has columns for {@code matched} of a file's headers, and {@code columns} that a file can fill. */
    public record Suggestion(String table, int matched, int columns) {}

    /** The rows of a table or a query. */
    public interface Reading {
        Source from(Destination destination);
    }

    /** Creates no database. */
    public Destination open(Destination.Access access) {
        boolean exists = connection.connector().exists();
        if (!exists && !connection.address().equals(Connection.WAREHOUSE)) {
            throw new Refusal(Code.NOT_FOUND, "There is no database at " + connection.place() + ".");
        }
        return connection.open(exists ? access : Destination.Access.READ, options, job);
    }

    /** Refuses a table that does not exist. */
    public Table find(Destination destination, String name) {
        TableName resolved = destination.resolve(TableName.parse(name, destination.defaultSchema()));
        workspace.permissions().requireTable(Level.VIEW, connection, resolved);
        return destination
                .describe(resolved)
                .orElseThrow(() -> new Refusal(
                        Code.NOT_FOUND, "There is no table " + resolved + ". The tables command lists them."));
    }

    public Table find(String name) {
        try (Destination destination = open(Destination.Access.READ)) {
            return find(destination, name);
        }
    }

    /**
     * A table in a list.
     *
     * @param table the spelling by which requests name it
     * @param folder its folder's id, if it is in one
     * @param level what the actor may do with it
     * @param version that of its place, for a move
     */
    public record ListedTable(
            String table,
            String schema,
            String name,
            @Nullable String folder,
            Level level,
            String version) {}

    /** Those that the actor may view. */
    public List<ListedTable> list(Destination destination) {
        Function<TableName, @Nullable Level> levels = workspace.permissions().levelsOfTables(connection);
        Map<String, String> folders = workspace.folders().placements(connection.address());
        List<ListedTable> listed = new ArrayList<>();
        for (TableName table : destination.outline().tables()) {
            Level level = levels.apply(table);
            if (level != null) {
                String folder = folders.get(table.toString());
                listed.add(new ListedTable(
                        table.toString(),
                        table.schema(),
                        table.name(),
                        folder,
                        level,
                        Version.of(requireNonNullElse(folder, ""))));
            }
        }
        return listed;
    }

    /** Needs edit on both folders. A null {@code folder} is none. */
    public void move(String name, @Nullable String folder, Version version) {
        TableName table = find(name).name();
        Folders folders = workspace.folders();
        workspace.inTransaction(() -> {
            workspace.permissions().requireTable(Level.EDIT, connection, table);
            workspace.permissions().require(Level.EDIT, folder, "that folder");
            version.check("The folder of " + table, Version.of(folders.folderOf(connection.address(), table)));
            folders.move(
                    connection.address(),
                    table,
                    folder == null ? "" : folders.get(folder).id());
        });
    }

    /** The choices that the table remembers, without its rules. */
    public Recipe recipe(String name) {
        TableMemory memory = find(name).memory();
        Options recipe = memory.recipe().only(option -> option.group() != Option.Group.RULES);
        recipe = memory.dateOrder() == null
                ? recipe
                : recipe.with(Option.USUAL_DATE_ORDER, Words.of(memory.dateOrder()));
        recipe = memory.decimalMark() == null
                ? recipe
                : recipe.with(Option.USUAL_DECIMAL, Words.of(memory.decimalMark()));
        return Recipe.of(recipe);
    }

    public Grid rows(String name, Destination.Window window) throws IOException {
        try (Destination destination = open(Destination.Access.READ)) {
            Table table = find(destination, name);
            String sortedBy = window.sortedBy();
            if (sortedBy != null && table.column(sortedBy).isEmpty()) {
                throw new Refusal(
                        Code.COLUMN_NAME,
                        "The table " + table.name() + " has no column " + Words.quoted(sortedBy) + ".");
            }
            try (Source source = destination.read(table, window)) {
                Grid part = Grid.of(source, Tuning.withPreview(window.limit()), job);
                return new Grid(part.columns(), part.rows(), table.rowCount());
            }
        }
    }

    public Grid query(String sql, Tuning tuning) throws IOException {
        workspace.permissions().requireAdmin();
        try (Destination destination = open(Destination.Access.QUERY);
                Source source = destination.query(sql)) {
            return Grid.of(source, tuning, job);
        }
    }

    /** {@code whenRead} runs before the rows are handed on, and others can have the database from then. */
    public Report export(String label, Destination.Access access, Reading rows, Output output, Runnable whenRead)
            throws IOException {
        try (Destination destination = open(access);
                Source source = rows.from(destination)) {
            return output.export(label, source, job, () -> {
                whenRead.run();
                release(destination);
            });
        }
    }

    private static void release(Destination destination) {
        destination.close();
    }

    /** A table as it was before its drop, and what is kept of it. */
    public record Dropped(Table table, KeptCopies kept) {}

    /** Asks first, unless it is {@code confirmed}. */
    public Dropped drop(String name, boolean confirmed) {
        connection.checkMayWrite("drop the table " + name + " for good", confirmed);
        try (Destination destination = open(confirmed ? Destination.Access.WRITE : Destination.Access.READ)) {
            Table table = find(destination, name);
            workspace.permissions().requireDrop(connection, table);
            KeptCopies kept = KeptCopies.of(workspace, connection.address(), table.name());
            if (!confirmed) {
                throw new Question(
                                Code.CONFIRM,
                                "This drops " + table.name() + " and its " + Words.count(table.rowCount(), "row")
                                        + ", and cannot be undone. " + kept.inWords(),
                                Option.YES.answer("drop it"))
                        .refusal();
            }
            destination.drop(table.name());
            workspace.folders().forget(connection.address(), table.name());
            return new Dropped(table, kept);
        }
    }

    /** Writes a DuckDB file anew. */
    public Compacted compact(boolean confirmed) {
        workspace.permissions().requireAdmin();
        connection.checkMayWrite("write its file anew", confirmed);
        if (!connection.connector().exists()) {
            throw new Refusal(Code.NOT_FOUND, "There is no database at " + connection.place() + " yet.");
        }
        return connection
                .connector()
                .compact(options.get(Option.LOCK_TIMEOUT), job)
                .orElseThrow(
                        () -> new Refusal(
                                Code.USAGE,
                                "Only the warehouse and other DuckDB files are compacted. This database has tools of its own for that."));
    }

    /** The tables that have columns for more than half of these headers, the best first. */
    public List<Suggestion> suggestFor(List<String> headers) {
        Set<String> wanted = headers.stream().map(Names::essence).collect(Collectors.toSet());
        try (Destination destination = connection.open(Destination.Access.READ, options, job)) {
            return list(destination).stream()
                    .filter(table -> table.level() == Level.EDIT)
                    .map(table -> new TableName(table.schema(), table.name()))
                    .sorted(Comparator.comparing(table -> !table.schema().equals(destination.defaultSchema())))
                    .limit(MOST_COMPARED)
                    .map(table -> {
                        List<String> names = destination.columns(table).stream()
                                .map(TableColumn::name)
                                .filter(name -> !Provenance.isColumn(name))
                                .toList();
                        int matched = (int) names.stream()
                                .map(Names::essence)
                                .distinct()
                                .filter(wanted::contains)
                                .count();
                        return new Suggestion(table.toString(), matched, names.size());
                    })
                    .filter(table -> 2 * table.matched() > headers.size())
                    .sorted(Comparator.comparingInt(Suggestion::matched)
                            .reversed()
                            .thenComparingInt(Suggestion::columns))
                    .limit(MOST_SUGGESTED)
                    .toList();
        }
    }
}
