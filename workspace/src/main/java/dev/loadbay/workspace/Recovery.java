package dev.loadbay.workspace;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.workspace.state.Addresses;
import dev.loadbay.workspace.state.History;
import dev.loadbay.workspace.state.HistoryEntry;
import java.time.Duration;
import java.util.List;

/** Makes the history true for imports whose process died or lost its connection. The destination's ledger decides. */
record Recovery(Workspace workspace) {
    /** Long enough for a server to notice a dead client and roll back. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    /** Settles what it can, in every database that can be reached. */
    void everywhere(Job job) {
        for (HistoryEntry orphan : workspace.history().orphans()) {
            try {
                Destination.Connector connector =
                        new ImportConnection(workspace, orphan).find().connector();
                try (Destination destination = connector.open(
                        connector.exists() ? Destination.Access.WRITE : Destination.Access.READ, PATIENCE, job)) {
                    destination.takeTurn(orphan.table());
                    settle(orphan, destination, Addresses.haveSameUser(connector.address(), orphan.connection()));
                }
            } catch (Refusal unreachable) {
                job.listener()
                        .notice("What became of import " + orphan.id() + " is not known yet. "
                                + unreachable.getMessage());
            }
        }
    }

    /** A table's turn proves that no transaction of the dead process can still commit. */
    void in(Connection connection, Destination destination) {
        for (HistoryEntry orphan : workspace.history().orphans()) {
            // Through another address the ledger may be another, which proves nothing by lacking the import.
            if (Addresses.haveSameDatabase(orphan.connection(), connection.address())
                    && destination.tryTurn(orphan.table())
                    && (orphan.connection().equals(connection.address())
                            || destination.findImport(orphan.id()).isPresent())) {
                settle(orphan, destination);
            }
        }
    }

    void settle(HistoryEntry entry, Destination destination) {
        settle(entry, destination, true);
    }

    /** Another user than the import's own may keep another ledger. */
    private void settle(HistoryEntry entry, Destination destination, boolean isOwnUser) {
        Report report = entry.report();
        LedgerEntry committed = destination.findImport(entry.id()).orElse(null);
        if (committed != null) {
            Refusal stop =
                    report.status() == Status.PARTIAL ? null : new Refusal(Code.CANCELLED, "Loadbay was stopped.");
            save(entry.with(report.committed(committed, stop), committed.sha256()));
        } else if (report.status().hasRows()) {
            save(entry);
        } else if (isOwnUser && destination.keepsRecords()) {
            workspace.rejects().delete(entry.id());
            save(entry.with(report.failed(interruption(entry.id())), null));
        } else {
            save(entry.with(
                    report.failed(
                            new Refusal(
                                    Code.UNKNOWN_OUTCOME,
                                    "Loadbay was stopped, and this user keeps no ledger that could tell whether the import was committed. Look at the table.")),
                    entry.sha256()));
        }
    }

    void handOn(String id) {
        History history = workspace.history();
        // One whose outcome is unknown stays unsettled, since it may have loaded the rejects that it has marked.
        if (history.has(id)
                && !history.hasLoaded(id)
                && history.get(id).report().status() != Status.UNKNOWN) {
            HistoryEntry entry = history.get(id);
            history.save(entry.with(entry.report().failed(interruption(id)), null));
        }
    }

    private Refusal interruption(String id) {
        return new Refusal(
                Code.INTERRUPTED,
                "Loadbay was stopped before the import was committed. "
                        + (workspace.history().isToRunAgain(id)
                                ? "It runs again if a server is started within the hour, so do not send it again."
                                : "Nothing was changed."));
    }

    /** Saves an import that has ended, and with it a new table's folder, and what it means for the imports that it retries or supersedes. */
    void save(HistoryEntry entry) {
        String origin = entry.retryOf();
        String folder = entry.newTableFolder();
        Status status = entry.report().status();
        List<String> superseded = entry.chosen().getOrDefault(Option.SUPERSEDE.name(), List.of());
        if (origin == null && folder == null && superseded.isEmpty()) {
            workspace.history().save(entry);
            return;
        }
        workspace.inTransaction(() -> {
            boolean wasLoaded = workspace.history().hasLoaded(entry.id());
            workspace.history().save(entry);
            if (origin != null) {
                workspace.retries().reopen(entry.id());
            }
            if (origin != null && !wasLoaded && Retry.passesOnFailures(new Options(entry.chosen()))) {
                workspace.retries().takeFailures(origin, entry.id());
            }

            if (status.hasRows() || status == Status.UNDONE) {
                superseded.forEach(id -> markSuperseded(id, status.hasRows()));
            }
            if (folder != null && status.hasRows() && !wasLoaded) {
                workspace.folders().placeNew(entry.connection(), entry.table(), folder, entry.id());
            }
        });
    }

    private void markSuperseded(String id, boolean gone) {
        History history = workspace.history();
        if (history.hasLoaded(id)) {
            HistoryEntry earlier = history.get(id);
            history.save(earlier.with(earlier.report().superseded(gone), earlier.sha256()));
        }
    }
}
