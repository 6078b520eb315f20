package dev.loadbay.workspace.erasure;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.state.Addresses;
import dev.loadbay.workspace.state.History;
import dev.loadbay.workspace.state.HistoryEntry;
import dev.loadbay.workspace.state.StateErasure;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Removes Loadbay's own copies of imported values, for good, and never a row of a user's table. It asks first unless it is
 * {@code confirmed}. It is for admins, because a file's copies may lie in any folder and with any account.
 */
public record Erasure(Workspace workspace, Options options, boolean confirmed, Job job) {
    /**
     * What has been erased.
     *
     * @param imports the ids of those whose values are gone from the history
     * @param uploads each went with its tabs
     * @param undoEnded the imports that can no longer be undone
     * @param stays where the values still are or may be, in sentences
     */
    public record Erased(
            List<String> imports,
            int originals,
            int uploads,
            long rejects,
            List<String> undoEnded,
            List<String> stays) {}

    /**
     * What is to be erased.
     *
     * @param inLedger which of the tables' ledger entries are meant
     * @param rowsThatStay a sentence, if a table still has some of the rows
     */
    private record Scope(
            String subject,
            List<TableName> tables,
            HomeCopies home,
            Predicate<String> inLedger,
            Optional<String> rowsThatStay) {}

    /** {@code given} is the import's connection, if the user has named it. */
    public Erased ofImport(String id, @Nullable String given) {
        workspace.permissions().requireAdmin();
        HistoryEntry entry = workspace.entry(id, job);
        List<TableName> tables = entry.report().table() == null ? List.of() : List.of(entry.table());
        try (DatabaseCopies database = new DatabaseCopies(
                () -> tables.isEmpty() ? null : workspace.connectionOf(entry, given), confirmed, options, job)) {
            database.takeTurns(confirmed ? tables : List.of());
            List<ImportSummary> history = ImportSummary.all(workspace);
            List<ImportSummary> imports = new Selection(history).around(entry.id());
            HomeCopies home = new HomeCopies(workspace, history, imports);
            Optional<String> rows = tables.stream()
                    .filter(table -> imports.stream().anyMatch(past -> database.hasRowsOf(table, past)))
                    .map(table -> "The imported rows stay in " + table
                            + (confirmed ? "." : ". To remove them too, undo the import first."))
                    .findFirst();
            String subject = entry.report().file() + ", from " + Words.count(imports.size(), "import");
            return run(new Scope(subject, tables, home, home.ids()::contains, rows), database);
        }
    }

    /** The table may have been dropped. */
    public Erased ofTable(Connection connection, String name) {
        workspace.permissions().requireAdmin();
        workspace.recover(job);
        String databaseId = Addresses.databaseId(connection.address());
        try (DatabaseCopies database = new DatabaseCopies(() -> connection, confirmed, options, job)) {
            List<TableName> tables = new Selection(ImportSummary.list(
                            workspace, new History.Filter(connection.address(), TableName.parse(name, ""))))
                    .tablesNamed(name, database);
            database.takeTurns(confirmed ? tables : List.of());
            // Imports may have ended while their turn was waited for.
            List<ImportSummary> history = ImportSummary.all(workspace);
            List<ImportSummary> imports = new Selection(history).into(databaseId, tables);
            Optional<String> rows = tables.stream()
                    .filter(database::has)
                    .map(table -> "The table " + table + " stays, with its rows and its recipe"
                            + (confirmed ? "." : ". To remove it too, drop it first."))
                    .findFirst();
            if (imports.isEmpty() && rows.isEmpty()) {
                throw database.failure()
                        .orElseGet(() -> new Refusal(
                                Code.NOT_FOUND,
                                "There is no table " + tables.getFirst() + ", and the history has no import into it."));
            }
            String subject = Words.count(imports.size(), "import") + " into " + tables.getFirst();
            return run(
                    new Scope(subject, tables, new HomeCopies(workspace, history, imports), _ -> true, rows), database);
        }
    }

    /** Only the originals. Their imports keep everything else. */
    public Erased ofOriginalsOlderThan(Duration age) {
        workspace.permissions().requireAdmin();
        Originals originals = new Originals(workspace);
        List<Originals.Original> old = originals.olderThan(Instant.now().minus(age));
        if (!confirmed && !old.isEmpty()) {
            throw question("This deletes " + Words.count(old.size(), "original") + ", and cannot be undone.");
        }
        try {
            List<String> stays = originals.remove(old, job) ? List.of() : List.of(Originals.VERSIONS_MAY_STAY);
            return new Erased(List.of(), old.size(), 0, 0, List.of(), stays);
        } catch (IOException failure) {
            throw Refusal.of(failure);
        }
    }

    private Erased run(Scope scope, DatabaseCopies database) {
        HomeCopies home = scope.home();
        List<String> undoEnded = database.undoDataHolding(scope.tables(), scope.inLedger());
        long rejects = home.countRejects();
        if (!confirmed) {
            throw question(describe(scope, database, rejects, undoEnded.size()));
        }
        home.awaitIdle(job);
        database.eraseUndoData(scope.tables(), scope.inLedger());
        if (database.failure().isEmpty()) {
            undoEnded.forEach(id -> workspace
                    .history()
                    .rewrite(
                            id,
                            entry -> entry.with(
                                    entry.report().withUndoObstacle("its undo data was erased"), entry.sha256())));
        }
        List<String> stays = new ArrayList<>(scope.rowsThatStay().stream().toList());
        try {
            home.erase(job);
            if (!database.clearFreeSpace()) {
                stays.add("The database may still have deleted rows in its free space, its logs or its snapshots.");
            }
            if (!new StateErasure(workspace.state()).clearFreeSpace()) {
                stays.add("The state's PostgreSQL has the values in its log until it reuses that.");
            }
        } catch (IOException | Refusal failure) {
            throw unfinished("Only some of the copies are erased.", Refusal.of(failure));
        }
        database.failure().ifPresent(failure -> {
            throw unfinished("The copies in Loadbay's home are erased, but not all of those in the database.", failure);
        });
        home.obstacle().ifPresent(failure -> {
            throw unfinished("The other copies are erased.", failure);
        });
        stays.addAll(home.stays());
        return new Erased(
                home.ids().stream().sorted().toList(),
                home.countOriginals(),
                home.countUploads(),
                rejects,
                undoEnded,
                stays);
    }

    private static Refusal unfinished(String done, Refusal cause) {
        return new Refusal(
                cause.code(), done + " " + cause.getMessage() + "\nTo finish, erase again once that is mended.", cause);
    }

    private static String describe(Scope scope, DatabaseCopies database, long rejects, int undoEnded) {
        HomeCopies home = scope.home();
        List<String> sentences = new ArrayList<>();
        if (database.isProduction()) {
            sentences.add("The connection is marked production.");
        }
        sentences.add("This erases Loadbay's copies of " + scope.subject() + ", for good: "
                + Words.count(home.countOriginals(), "original") + ", " + Words.count(home.countUploads(), "upload")
                + ", " + Words.count(rejects, "reject") + ", undo data and the values in the history.");
        if (undoEnded > 0) {
            sentences.add(Words.count(undoEnded, "import") + " can then no longer be undone.");
        }
        sentences.addAll(home.sideEffects());
        scope.rowsThatStay().ifPresent(sentences::add);
        sentences.addAll(home.stays());
        database.failure()
                .ifPresent(
                        failure -> sentences.add("The copies in the database stay for now. " + failure.getMessage()));
        return String.join(" ", sentences);
    }

    private static Refusal question(String text) {
        return new Question(Code.CONFIRM, text, Option.YES.answer("erase them")).refusal();
    }
}
