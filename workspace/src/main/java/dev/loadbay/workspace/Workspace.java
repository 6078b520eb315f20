package dev.loadbay.workspace;

import dev.loadbay.core.Background;
import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.Destination.Access;
import dev.loadbay.core.load.Destination.Connector;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.load.RowCounts;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.state.History;
import dev.loadbay.workspace.state.HistoryEntry;
import dev.loadbay.workspace.state.RejectStore;
import dev.loadbay.workspace.state.StateStore;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Everything that Loadbay does with one home. It creates and opens nothing until that is needed. For one thread. */
public final class Workspace implements AutoCloseable {
    private final Home home;
    private final Function<String, Connector> connectors;
    private @Nullable CompletableFuture<Sql> state;

    /** {@code connectors} reads a connection as the user gives it, or as a connector's address has it. */
    public Workspace(Home home, Function<String, Connector> connectors) {
        this.home = home;
        this.connectors = connectors;
    }

    Home home() {
        return home;
    }

    public Connector connector(String connection) {
        return connectors.apply(connection);
    }

    /** Creates the home if need be, and opens its state beside other work. */
    void startWriting() throws IOException {
        if (state == null) {
            home.create();
            state = Background.supply("state", () -> {
                Sql opened = StateStore.open(home.state());
                History.prepare();
                return opened;
            });
        }
    }

    private Sql state() {
        if (state == null) {
            state = CompletableFuture.completedFuture(
                    StateStore.open(Files.exists(home.state()) ? home.state() : null));
        }
        return state.join();
    }

    public History history() {
        return new History(state());
    }

    public RejectStore rejects() {
        return new RejectStore(state());
    }

    public Destination open(Connector connector, Access access, Options options, Job job) {
        return connector.open(access, options.get(Option.LOCK_TIMEOUT), job);
    }

    /** Refuses a table that does not exist. */
    public Table table(Connector connector, Destination destination, String name) {
        TableName resolved = destination.resolve(TableName.parse(name, connector.defaultSchema()));
        return destination
                .describe(resolved)
                .orElseThrow(() -> new Refusal(
                        Code.NOT_FOUND, "There is no table " + resolved + ". The tables command lists them."));
    }

    /** Makes the history true for imports whose process died, in every database that can be reached at once. */
    public void recover(Job job) {
        for (String connection : history().orphans().stream()
                .map(HistoryEntry::connection)
                .distinct()
                .toList()) {
            Connector connector = connector(connection);
            try (Destination destination = connector.open(Access.READ, Duration.ZERO, job)) {
                recover(connector, destination);
            } catch (Refusal unreachable) {
                job.listener()
                        .notice("An interrupted import stays listed as running for now. " + unreachable.getMessage());
            }
        }
    }

    /** The destination's ledger decides what became of each. */
    void recover(Connector connector, Destination destination) {
        for (HistoryEntry orphan : history().orphans()) {
            if (orphan.connection().equals(connector.address())) {
                settle(orphan, destination.findImport(orphan.id()));
            }
        }
    }

    private void settle(HistoryEntry entry, Optional<LedgerEntry> committed) {
        if (committed.isPresent()) {
            Status status = committed.get().state() == LedgerEntry.State.UNDONE ? Status.UNDONE : Status.DONE;
            history()
                    .save(entry.with(
                            entry.report().settled(status, committed.get().rows(), null),
                            committed.get().sha256()));
        } else {
            rejects().delete(entry.id());
            Refusal died = new Refusal(
                    Code.CANCELLED, "Loadbay was stopped before the import was committed. Nothing was changed.");
            history()
                    .save(entry.with(
                            entry.report().settled(Status.FAILED, RowCounts.NONE, Report.Failure.of(died)), null));
        }
    }

    public Destination.Undone undo(String id, Options options, Job job) {
        recover(job);
        HistoryEntry entry = history().get(id);
        Connector connector = connector(entry.connection());
        Status status = entry.report().status();
        if (status != Status.DONE || !connector.exists()) {
            String reason = status == Status.UNDONE
                    ? "it has been undone already"
                    : status == Status.DONE
                            ? "its database is gone"
                            : "its status is " + status + ", so it has changed nothing";
            throw new Refusal(Code.CANNOT_UNDO, "Import " + entry.id() + " cannot be undone: " + reason + ".");
        }
        try (Destination destination = open(connector, Access.WRITE, options, job)) {
            try {
                return destination.undo(entry.id());
            } finally {
                // Also after a refusal, which may be because an earlier undo died just after its commit.
                destination.findImport(entry.id()).ifPresent(committed -> settle(entry, Optional.of(committed)));
            }
        }
    }

    @Override
    public void close() {
        if (state != null && !state.isCompletedExceptionally()) {
            state.join().close();
        }
    }
}
