package dev.loadbay.workspace.erasure;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.Connection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Loadbay's copies in the imports' own database: undo data, and the bytes of deleted rows. A database that has been shut
 * down for good must not keep the home's copies from being erased, so its failure is held back until those are gone.
 */
final class DatabaseCopies implements AutoCloseable {
    private static final Set<Code> STOPPING = Set.of(Code.BUSY, Code.CANCELLED, Code.LOCKED, Code.LIMIT);

    private final Options options;
    private final Job job;
    private @Nullable Connection connection;
    private @Nullable Destination destination;
    private @Nullable Refusal failure;

    /** Opens the database, if there is one. */
    DatabaseCopies(Supplier<@Nullable Connection> finding, boolean writes, Options options, Job job) {
        this.options = options;
        this.job = job;
        try {
            Connection found = finding.get();
            if (found != null && found.connector().exists()) {
                found.checkMayWrite("erase", true);
                connection = found;
                destination = found.open(writes ? Destination.Access.WRITE : Destination.Access.READ, options, job);
            }
        } catch (Refusal refusal) {
            holdBack(refusal);
        }
    }

    private void holdBack(Refusal refusal) {
        if (STOPPING.contains(refusal.code())) {
            throw refusal;
        }
        failure = refusal;
    }

    Optional<Refusal> failure() {
        return Optional.ofNullable(failure);
    }

    /** Empty if there is no database, or it has failed. */
    <T> Optional<T> ask(Function<Destination, T> question) {
        try {
            return failure == null ? Optional.ofNullable(destination).map(question) : Optional.empty();
        } catch (Refusal refusal) {
            holdBack(refusal);
            return Optional.empty();
        }
    }

    boolean has(TableName table) {
        return ask(open -> !open.columns(table).isEmpty()).orElse(false);
    }

    /** Whether the table has rows of this import. Without a ledger, the history's word stands. */
    boolean hasRowsOf(TableName table, ImportSummary past) {
        return past.status().hasRows()
                && has(table)
                && ask(open -> open.findImport(past.id())
                                .map(entry -> entry.state() == LedgerEntry.State.LIVE)
                                .orElse(true))
                        .orElse(true);
    }

    void takeTurns(List<TableName> tables) {
        forEach(tables, Destination::takeTurn);
    }

    /** The imports that can no longer be undone afterwards. */
    List<String> undoDataHolding(List<TableName> tables, Predicate<String> chosen) {
        return ask(open -> tables.stream()
                        .flatMap(table -> open.undoDataHolding(table, chosen).stream())
                        .toList())
                .orElse(List.of());
    }

    void eraseUndoData(List<TableName> tables, Predicate<String> chosen) {
        forEach(tables, (open, table) -> open.eraseUndoData(table, chosen));
    }

    private void forEach(List<TableName> tables, BiConsumer<Destination, TableName> action) {
        var _ = ask(open -> {
            tables.forEach(table -> action.accept(open, table));
            return true;
        });
    }

    /** Closes the database first. False if deleted rows may stay where Loadbay cannot reach them. */
    boolean clearFreeSpace() {
        close();
        try {
            return connection == null
                    || failure != null
                    || connection.connector().clearFreeSpace(options.get(Option.LOCK_TIMEOUT), job);
        } catch (Refusal refusal) {
            failure = refusal;
            return true;
        }
    }

    boolean isProduction() {
        return connection != null && connection.production();
    }

    @Override
    public void close() {
        Destination open = destination;
        destination = null;
        if (open != null) {
            open.close();
        }
    }
}
