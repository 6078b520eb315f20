package dev.loadbay.iceberg;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.table.TableName;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.expressions.Expressions;
import org.jspecify.annotations.Nullable;

/**
 * One change to a table: its schema, its files and its ledger together. It is prepared against one snapshot, and the
 * catalog takes it only if that is still the current one. Closing it uncommitted deletes its files.
 */
final class Commit implements AutoCloseable {
    private static final int MOST_SENDINGS = 3;
    private static final Duration PAUSE = Duration.ofMillis(200);
    private static final int MOST_REBASES = 100;

    /** What a data file holds. Its name says so, which is how undo finds an import's own rows. */
    enum Kind {
        /** Rows of rewritten files, updated or not. They sort first, as they were there first. */
        CARRIED,
        INSERTED
    }

    /** Adds to a transaction whose new snapshot has this id. */
    interface Recording {
        void record(LedgerUpdate update, long snapshotId);
    }

    private final Lake lake;
    private final TableName name;
    private final Journal journal;
    private final Job job;
    private final String fileId = UUID.randomUUID().toString();
    private final List<DataFile> added = new ArrayList<>();
    private final List<FileScanTask> removed = new ArrayList<>();

    /** Those that it has met or written. Once it is taken, only the last is of use. */
    private final Set<LedgerArchive> archives = new HashSet<>();

    private @Nullable LakeTable base;
    private SchemaChange schema;
    private Transaction transaction;
    private int fileCount;
    private boolean removesAll;
    private boolean ended;

    /** {@code base} is null to create the table. */
    Commit(Lake lake, TableName name, @Nullable LakeTable base, SchemaChange schema, Journal journal, Job job) {
        this.lake = lake;
        this.name = name;
        this.base = base;
        this.schema = schema;
        this.journal = journal;
        this.job = job;
        transaction = base == null ? lake.create(name, schema.ofNewTable()) : begin(base);
    }

    private Transaction begin(LakeTable table) {
        Transaction begun = table.table.newTransaction();
        schema.apply(begun);
        return begun;
    }

    /** The table as it will be, but for its rows. */
    org.apache.iceberg.Table table() {
        return transaction.table();
    }

    /** By the id of each retyped column, the id that it had. */
    Map<Integer, Integer> retyped() {
        return schema.retyped(table().schema());
    }

    String newLocation(Kind kind) throws IOException {
        String location = table().locationProvider().newDataLocation(FileSeries.name(fileId, kind, fileCount++));
        journal.add(location);
        return location;
    }

    void add(DataFile file) {
        added.add(file);
    }

    long insertedRows() {
        return added.stream()
                .filter(file -> FileSeries.isOfKind(file, Kind.INSERTED))
                .mapToLong(DataFile::recordCount)
                .sum();
    }

    void remove(Collection<FileScanTask> files) {
        removed.addAll(files);
    }

    /** Removes the delete files too. */
    void removeAll() {
        removesAll = true;
    }

    /** Changes the columns for the snapshot that is staged next. */
    void change(SchemaChange next) {
        schema = next;
        schema.apply(transaction);
    }

    /** Makes a snapshot of the changes so far, without sending it. Gives the table as it will be with that. */
    LakeTable stage(Map<String, String> summary, Recording recording) throws IOException {
        TableMetadata next = prepare(summary, recording);
        added.clear();
        removed.clear();
        return new LakeTable(name, new BaseTable(new StaticTableOperations(next, table().io()), name.toString()));
    }

    /** Commits the staged snapshots, all or none. */
    void sendStaged() throws IOException {
        if (!offer(((BaseTransaction) transaction).currentMetadata())) {
            throw Failures.collision();
        }
    }

    /**
     * Commits the changes as one snapshot.
     *
     * @param rebasing refuses if the change is no longer right on a table that another writer has changed
     */
    void send(Map<String, String> summary, Recording recording, Consumer<LakeTable> rebasing) throws IOException {
        for (int round = 0; ; round++) {
            TableMetadata next = prepare(summary, recording);
            if (offer(next)) {
                return;
            }
            LakeTable now = lake.find(name).orElseThrow(Failures::collision);
            rebasing.accept(now);
            if (round == MOST_REBASES || base == null || !hasSameShape(base, now)) {
                throw Failures.collision();
            }
            manifestsOf(next).forEach(table().io()::deleteFile);
            base = now;
            transaction = begin(now);
        }
    }

    private boolean offer(TableMetadata next) throws IOException {
        job.checkpoint();
        journal.sending(next);
        if (!isTaken(next)) {
            journal.refused();
            return false;
        }
        ended = true;
        journal.committed();
        archiveOf(next).ifPresent(archives::remove);
        archives.forEach(archive -> archive.delete(table().io()));
        return true;
    }

    private static boolean hasSameShape(LakeTable before, LakeTable now) {
        return Objects.equals(before.metadata.uuid(), now.metadata.uuid())
                && before.metadata.currentSchemaId() == now.metadata.currentSchemaId()
                && before.metadata.lastColumnId() == now.metadata.lastColumnId()
                && before.metadata.defaultSpecId() == now.metadata.defaultSpecId();
    }

    private TableMetadata prepare(Map<String, String> summary, Recording recording) throws IOException {
        SnapshotUpdate<?> snapshot = removed.isEmpty() && !removesAll ? appending() : overwriting();
        summary.forEach(snapshot::set);
        snapshot.commit();
        BaseTransaction prepared = (BaseTransaction) transaction;
        TableMetadata next = prepared.currentMetadata();
        for (String location : manifestsOf(next)) {
            journal.add(location);
        }
        LedgerUpdate update = new LedgerUpdate(new Ledger(next, table().io()), transaction.updateProperties());
        retyped().forEach(update::notePredecessor);
        recording.record(update, next.currentSnapshot().snapshotId());
        update.apply(table().io(), this::newArchiveLocation);
        update.ledger.archive().ifPresent(archives::add);
        archiveOf(prepared.currentMetadata()).ifPresent(archives::add);
        return prepared.currentMetadata();
    }

    private String newArchiveLocation() throws IOException {
        String location = ((HasTableOperations) table()).operations().metadataFileLocation(LedgerArchive.newFileName());
        journal.add(location);
        return location;
    }

    private Optional<LedgerArchive> archiveOf(TableMetadata metadata) {
        return new Ledger(metadata, table().io()).archive();
    }

    private AppendFiles appending() {
        AppendFiles append = transaction.newAppend();
        added.forEach(append::appendFile);
        return append;
    }

    private OverwriteFiles overwriting() {
        OverwriteFiles overwrite = transaction.newOverwrite();
        added.forEach(overwrite::addFile);
        removed.forEach(task -> overwrite.deleteFile(task.file()));
        return removesAll ? overwrite.overwriteByRowFilter(Expressions.alwaysTrue()) : overwrite;
    }

    /** The files that only the new snapshot has. */
    private List<String> manifestsOf(TableMetadata next) {
        Snapshot snapshot = next.currentSnapshot();
        return Stream.concat(
                        snapshot.allManifests(table().io()).stream()
                                .filter(manifest -> Objects.equals(manifest.snapshotId(), snapshot.snapshotId()))
                                .map(ManifestFile::path),
                        Stream.of(snapshot.manifestListLocation()))
                .toList();
    }

    /**
     * False if another writer came first. The library's own commit is passed over, because it would then apply the change
     * to the newer snapshot unasked. After a failure the table shows what happened. If it has not moved and the answer was
     * lost, the very same commit is sent again: only one of the two can be taken.
     */
    private boolean isTaken(TableMetadata next) throws IOException {
        boolean inDoubt = false;
        for (int sending = 1; ; sending++) {
            try {
                ((BaseTransaction) transaction).underlyingOps().commit(base == null ? null : base.metadata, next);
                return true;
            } catch (RuntimeException failure) {
                LakeTable now = lake.find(name).orElse(null);
                if (now != null && (base == null || now.snapshotId() != base.snapshotId())) {
                    return now.metadata.snapshot(next.currentSnapshot().snapshotId()) != null;
                }
                inDoubt |= Failures.refusal(failure).code() == Code.INTERRUPTED;
                if (!inDoubt && failure instanceof CommitFailedException) {
                    return false;
                }
                if (!inDoubt) {
                    journal.refused();
                }
                if (!inDoubt || sending == MOST_SENDINGS) {
                    throw failure;
                }
                // Even a job that is stopped goes on, for the commit may still arrive.
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
    }

    @Override
    public void close() {
        try {
            if (!ended) {
                ended = true;
                journal.settle(table().io(), () -> lake.find(name));
            }
        } catch (IOException | RuntimeException _) {
            // The journal stays, and the next import that takes this table's turn settles it.
        }
    }
}
