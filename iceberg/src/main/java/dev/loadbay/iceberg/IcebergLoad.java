package dev.loadbay.iceberg;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.load.Findings;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.load.RowCounts;
import dev.loadbay.core.load.Stamp;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.table.Provenance;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * One import, or the check of one. Rows go straight into data files, unless they must be matched by a key first. Nothing
 * shows until the one commit.
 */
final class IcebergLoad implements Load {
    private final ImportPlan plan;
    private final @Nullable LakeTable table;
    private final SchemaChange change;
    private final Job job;

    private @Nullable Stamp stamp;
    private @Nullable Commit commit;
    private @Nullable Workbench bench;
    private @Nullable Rewrite rewrite;
    private @Nullable Matching matching;
    private @Nullable TableWriter newRows;
    private boolean closed;

    /** Refuses what cannot be done to this table. It writes nothing, and stays a check unless it is {@link #start}ed. */
    IcebergLoad(ImportPlan plan, @Nullable LakeTable table, Job job) {
        this.plan = plan;
        this.table = table;
        this.job = job;
        if (plan.options().has(Option.COMMIT_EVERY)) {
            throw new Refusal(
                    Code.USAGE, "An import into Iceberg is one commit, whatever its size. Leave --commit-every out.");
        }
        if (table != null && table.metadata.properties().containsKey(TableProperties.ENCRYPTION_TABLE_KEY)) {
            throw Failures.unsupported(table.name, "encrypted files", "Loadbay cannot write those.");
        }
        if (table != null && plan.updatesRows()) {
            Rewrite.checkPossible(table.name, table.schema());
        }
        change = SchemaChange.of(plan, table);
    }

    /** Readies what a check and an import share. The load must be closed even if this fails. */
    void prepare() {
        boolean matches = Matching.isNeeded(plan, table);
        List<String> superseded = plan.options().all(Option.SUPERSEDE);
        if (!matches && superseded.isEmpty() && change.changed().isEmpty()) {
            return;
        }
        bench = new Workbench(
                table == null ? plan.columns().size() : table.schema().columns().size(), job);
        rewrite = table == null ? null : new Rewrite(bench, table, job);
        if (table != null && plan.replaces()) {
            checkUndoable(bench, table);
            requireNonNull(rewrite).drop(table.files());
        }
        for (String id : superseded) {
            rowsOf(id).supersede(bench, requireNonNull(rewrite));
        }
        matching = matches ? new Matching(plan, bench, job) : null;
    }

    /** An undo puts the replaced rows back into the changed columns, so they must fit those. */
    private void checkUndoable(Workbench work, LakeTable replaced) {
        if (change.changed().isEmpty()) {
            return;
        }
        String rows = "(" + new StoredRows(work, replaced, replaced.files()).query() + ")";
        for (NestedField after : change.changed()) {
            NestedField before = replaced.schema().findField(after.fieldId());
            String fits = StoredRows.survives(Sql.quote(before.name()), before, after);
            if (work.count(rows + " WHERE NOT (" + fits + ")") > 0) {
                throw new Refusal(
                        Code.TYPE_CHANGE,
                        "The file needs another type for the column " + Sql.quote(before.name())
                                + ", which the table's present rows do not fit, so the replace could not be undone."
                                + " Import into a new table, or choose another --type-change.");
            }
        }
    }

    private ImportedRows rowsOf(String id) {
        Ledger.Entry entry = table == null ? null : table.ledger.find(id).orElse(null);
        if (table == null || entry == null || !entry.isLive()) {
            throw Failures.cannot("superseded", id, "its rows are not in this table");
        }
        if (entry.rows().updated() > 0) {
            throw Failures.cannot(
                    "superseded", id, "it updated rows that were there before it. Undo it, and then import this file");
        }
        return new ImportedRows(table, entry, "superseded");
    }

    /** Makes it an import. */
    void start(Stamp marks, Function<SchemaChange, Commit> commits) {
        stamp = marks;
        commit = commits.apply(change);
        Map<String, Object> provenance = Map.of(
                Provenance.SOURCE_FILE, marks.fileName(),
                Provenance.LOADED_AT, ChronoUnit.MICROS.between(Instant.EPOCH, marks.startedAt()),
                Provenance.IMPORT_ID, marks.id());
        newRows = new TableWriter(
                commit, Commit.Kind.INSERTED, filled(commit), plan.memory().provenance() ? provenance : Map.of(), job);
    }

    private List<NestedField> filled(Commit started) {
        return plan.names().stream()
                .map(started.table().schema().asStruct()::field)
                .toList();
    }

    @Override
    public Writer newWriter() {
        return matching != null ? matching.newWriter() : newRows != null ? newRows.newWriter() : DISCARDING.newWriter();
    }

    @Override
    public Findings screen() {
        Findings found = Failures.worded(() -> {
            if (matching == null || table == null) {
                return matching == null ? Findings.NONE : matching.screen();
            }
            // The change is made to a copy of the metadata, which is never committed.
            Transaction trial = table.table.newTransaction();
            change.apply(trial);
            Schema schema = trial.table().schema();
            return matching.screen(table, requireNonNull(rewrite), schema, change.retyped(schema));
        });
        return commit == null
                ? found
                : new Findings(found.refused(), found.updated(), found.skipped(), Map.of(), List.of());
    }

    @Override
    public void commit(RowCounts counts) {
        if (commit != null) {
            Commit started = commit;
            Failures.run(() -> {
                writeRows(started, requireNonNull(newRows), counts);
                send(started, requireNonNull(stamp), counts);
            });
        }
    }

    private void writeRows(Commit started, TableWriter writer, RowCounts counts) throws IOException {
        if (rewrite != null) {
            rewrite.into(
                    started,
                    counts.updated() == 0 ? null : requireNonNull(matching).update(rewrite, provenance()));
        }
        if (matching != null && counts.inserted() > 0) {
            writer.copy(matching.newRows());
        }
        writer.finish();
        if (started.insertedRows() != counts.inserted()) {
            throw new IllegalStateException("Counted " + counts + ", but wrote " + started.insertedRows());
        }
        if (table != null && plan.replaces()) {
            started.removeAll();
        }
    }

    private Map<String, String> provenance() {
        Stamp marks = requireNonNull(stamp);
        return !plan.memory().provenance()
                ? Map.of()
                : Map.of(
                        Provenance.SOURCE_FILE, Sql.literal(marks.fileName().replace('\0', ' ')),
                        Provenance.LOADED_AT, Sql.literal(marks.startedAt().toString()) + "::TIMESTAMPTZ",
                        Provenance.IMPORT_ID, Sql.literal(marks.id()));
    }

    private void send(Commit started, Stamp marks, RowCounts counts) throws IOException {
        String sha256 = marks.sha256().get();
        if (table != null && table.ledger.findRecent(marks.id()).isPresent()) {
            throw Failures.collision();
        }
        Schema schema = started.table().schema();
        List<Integer> added = change.added().stream()
                .filter(_ -> table != null)
                .map(field -> schema.asStruct().field(field.name()).fieldId())
                .toList();
        Duration undoTime = Duration.ofDays(Math.min(plan.options().get(Option.UNDO_DAYS), 1_000_000));
        Commit.Recording recording = (update, snapshotId) -> update.recordImport(
                new Ledger.Entry(
                        marks.id(),
                        update.ledger.nextSerial(),
                        LedgerEntry.State.LIVE,
                        null,
                        marks.part(),
                        marks.size(),
                        sha256,
                        marks.startedAt().toString(),
                        counts,
                        marks.startedAt().plus(undoTime).getEpochSecond(),
                        snapshotId,
                        table == null,
                        added,
                        List.copyOf(started.retyped().keySet())),
                plan.memory(),
                replacedIn(update.ledger));
        started.send(
                Ledger.summary(marks.id(), plan.memory(), filled(started)),
                recording,
                now -> checkStillFits(now, sha256));
    }

    private List<Ledger.Entry> replacedIn(Ledger ledger) {
        return plan.replaces()
                ? ledger.entries()
                : plan.options().all(Option.SUPERSEDE).stream()
                        .flatMap(id -> ledger.find(id).stream())
                        .toList();
    }

    /**
     * An append that has read no stored row fits on any snapshot, unless that has brought the same file or new rules. Other
     * imports start again, but for a replace, which would then remove what the other writer has just committed.
     */
    private void checkStillFits(LakeTable now, String sha256) {
        if (plan.replaces() && now.metadata.snapshots().stream().anyMatch(this::isNewWrite)) {
            throw Failures.writtenMeanwhile(now.name, "replaced");
        }
        LakeTable before = table;
        if (before == null
                || bench != null
                || plan.replaces()
                || !rules(now).equals(rules(before))
                || now.ledger.entriesFor(() -> sha256).stream()
                        .anyMatch(entry -> entry.sha256().equals(sha256)
                                && before.ledger.find(entry.id()).isEmpty())) {
            throw Failures.collision();
        }
    }

    /** A compaction changes no row. */
    private boolean isNewWrite(Snapshot snapshot) {
        return (table == null || table.metadata.snapshot(snapshot.snapshotId()) == null)
                && !DataOperations.REPLACE.equals(snapshot.operation());
    }

    private static Options rules(LakeTable table) {
        return table.memory().recipe().only(option -> option.group() == Option.Group.RULES);
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            try (Commit _ = commit;
                    Workbench _ = bench;
                    Matching _ = matching;
                    TableWriter _ = newRows) {
                // They close from the last to the first, so the files are shut before they are deleted.
            }
        }
    }
}
