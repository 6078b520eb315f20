package dev.loadbay.destinations;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.RowCounts;
import dev.loadbay.core.load.Stamp;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.table.Provenance;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What surrounds an import's rows: the table's changes, what undo needs, the ledger's entry and the commit. */
final class ImportTransaction implements AutoCloseable {
    final Database database;
    final ImportPlan plan;
    final UndoRecorder recorder;
    final Job job;
    private final Ledger ledger;
    private final Stamp stamp;
    private final Definitions definitions;
    private final Watchdog watchdog;
    private final boolean recorded;
    private @Nullable RowCounts committedSteps;
    private long stoppedAfter;
    private boolean ended;
    private boolean closed;

    ImportTransaction(Database database, Ledger ledger, ImportPlan plan, Stamp stamp, Job job) {
        this.database = database;
        this.ledger = ledger;
        this.plan = plan;
        this.stamp = stamp;
        this.job = job;
        definitions = new Definitions(database, ledger);
        recorder = new UndoRecorder(database, plan, stamp.id());
        recorded = database.catalog().allowsRecords();
        watchdog = new Watchdog(database, job);
    }

    /** Readies the table. The transaction must be closed even if this fails. */
    void begin() {
        boolean createsLedger = recorded && !ledger.exists();
        if (database.rollsBackDefinitions()) {
            database.begin();
        }
        if (createsLedger) {
            ledger.create();
        }
        if (recorded && !database.rollsBackDefinitions()) {
            ledger.announce(stamp, plan, recorder.data());
        }
        definitions.apply(plan);
        if (createsLedger) {
            database.restrict(List.of(ledger.name()), plan.target().name());
        }
        recorder.createTables();
        if (!database.rollsBackDefinitions()) {
            database.begin();
        }
        List<String> leaving = Removal.conditions(database, ledger, plan, true);
        Table stored = plan.target().table();
        if (stored != null && (plan.updatesRows() || !leaving.isEmpty())) {
            database.beforeChanging(stored);
        }
        for (String condition : leaving) {
            recorder.keep(
                    UndoData.Kept.REMOVED, database.qualified(plan.target().name()) + " AS t WHERE " + condition);
            new Removal(database, plan.target().name()).delete(condition);
        }
        beforeRows();
    }

    private void beforeRows() {
        database.beforeWriting(plan.columns().stream().map(ColumnPlan::target).toList());
        recorder.beforeRows();
    }

    List<Database.Constant> provenance() {
        String loadedAt = stamp.startedAt().toString().replace('T', ' ');
        Map<String, String> values = Map.of(
                Provenance.SOURCE_FILE,
                stamp.fileName().replace('\0', ' '),
                Provenance.LOADED_AT,
                loadedAt,
                Provenance.IMPORT_ID,
                stamp.id());
        return Provenance.COLUMNS.stream()
                .filter(_ -> plan.memory().provenance())
                .map(name -> new Database.Constant(name, Provenance.typeOf(name), requireNonNull(values.get(name))))
                .toList();
    }

    /** Moves the counters of identity columns that the file has filled. Gives a note for each that it could not. */
    List<String> advanceCounters() {
        List<String> notes = new ArrayList<>();
        for (ColumnPlan column : plan.columns()) {
            if (column.target().filling() == TableColumn.Filling.IDENTITY) {
                Savepoint<Boolean> moved = Savepoint.attempt(
                        database,
                        () -> {
                            database.advanceCounter(plan.target().name(), column.name());
                            return true;
                        },
                        _ -> true);
                if (moved.value().isEmpty()) {
                    notes.add("The counter of " + column.name() + " could not be moved past the file's values ("
                            + moved.refusal() + "), so a later insert may collide with them.");
                }
            }
        }
        return notes;
    }

    /** Commits the rows up to a line, and goes on. */
    void commitStep(RowCounts rows, long line) throws IOException {
        advanceCounters();
        recorder.afterRows();
        save(rows, line, recorder::data);
        committedSteps = rows;
        stoppedAfter = line;
        database.begin();
        beforeRows();
    }

    /** {@code sent} is the checksum of the rows that were sent, if all of them were stored. */
    void commit(RowCounts rows, OptionalLong sent) throws IOException {
        recorder.afterRows();
        save(rows, null, () -> recorder.sealed(rows, sent));
        ended = true;
    }

    private void save(RowCounts rows, @Nullable Long line, Supplier<UndoData> undo) {
        if (recorded) {
            ledger.save(stamp, plan, rows, line, undo.get());
        } else {
            // Asking for the hash is what refuses a file that has changed.
            var _ = stamp.sha256().get();
        }
        job.checkpoint();
        try {
            database.commit();
        } catch (Refusal refusal) {
            throw recorded || refusal.code() != Code.INTERRUPTED
                    ? refusal
                    : new Refusal(
                            Code.UNKNOWN_OUTCOME,
                            "The connection was lost during the commit, and no ledger is kept that could tell whether it went through. Look at the table before you import again.",
                            refusal);
        }
    }

    @Override
    public void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        watchdog.close();
        recorder.close();
        try {
            if (!ended) {
                abandon();
            } else if (recorded) {
                definitions.purge(plan.target().name());
            }
        } catch (Refusal _) {
            // Whatever is left is cleared by the next import that takes this table's turn.
        }
    }

    private void abandon() {
        database.rollBack();
        ledger.rolledBack();
        RowCounts rows = committedSteps;
        if (rows != null
                && recorded
                && ledger.find(stamp.id())
                        .filter(entry -> entry.rows().equals(rows))
                        .isPresent()) {
            definitions.inTransaction(
                    () -> ledger.save(stamp, plan, rows, stoppedAfter, recorder.sealed(rows, OptionalLong.empty())));
        }
        definitions.tidy(plan.target().name());
    }
}
