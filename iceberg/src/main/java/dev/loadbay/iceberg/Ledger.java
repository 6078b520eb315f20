package dev.loadbay.iceberg;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.load.RowCounts;
import dev.loadbay.core.table.TableMemory;
import dev.loadbay.core.table.TableName;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * A table's record of its imports. It is kept in the table's properties, which change in the same commit as its rows
 * and, unlike snapshots, never expire. Older entries move to a {@link LedgerArchive}, and a property overrides an
 * archived entry with the same id. Its JSON must stay readable.
 */
final class Ledger {
    /** In a snapshot's summary, the import that made it. */
    static final String IMPORT_ID = "loadbay.import-id";

    /** In a snapshot's summary, the import that it took back. */
    static final String UNDONE_ID = "loadbay.undone-id";

    static final int FORMAT = 2;

    /** Until a table has an archive, 0.1.0 can share it. */
    static final int FORMAT_WITHOUT_ARCHIVE = 1;

    static final String FORMAT_PROPERTY = "loadbay.format";
    static final String ENTRY = "loadbay.import.";
    static final String ARCHIVE = "loadbay.archive";
    static final String MEMORY = "loadbay.memory";
    static final String PREDECESSOR = "loadbay.predecessor.";
    private static final String FILLED = "loadbay.filled-fields";

    /**
     * @param serial its place among the table's imports
     * @param addedFields the ids of the columns that it added
     * @param retypedFields the ids of the columns that it put in the place of narrower ones
     */
    record Entry(
            String id,
            long serial,
            LedgerEntry.State state,
            @Nullable String replacedBy,
            String part,
            long size,
            String sha256,
            String loadedAt,
            RowCounts rows,
            long undoUntil,
            long snapshotId,
            boolean createdTable,
            List<Integer> addedFields,
            List<Integer> retypedFields) {
        Entry in(LedgerEntry.State next, @Nullable String by) {
            return new Entry(
                    id,
                    serial,
                    next,
                    by,
                    part,
                    size,
                    sha256,
                    loadedAt,
                    rows,
                    undoUntil,
                    snapshotId,
                    createdTable,
                    addedFields,
                    retypedFields);
        }

        boolean isLive() {
            return state == LedgerEntry.State.LIVE;
        }

        boolean isExpired() {
            return undoUntil <= Instant.now().getEpochSecond();
        }

        LedgerEntry of(TableName table) {
            return new LedgerEntry(id, table, state, part, size, sha256, Instant.parse(loadedAt), rows, null);
        }
    }

    private final TableMetadata metadata;
    private final Map<String, String> properties;

    private final FileIO files;

    private @Nullable List<Entry> archived;
    private boolean isArchiveDeleted;

    Ledger(TableMetadata metadata, FileIO files) {
        this.metadata = metadata;
        this.files = files;
        properties = metadata.properties();
        if (metadata.propertyAsInt(FORMAT_PROPERTY, FORMAT) > FORMAT) {
            throw new Refusal(Code.DATABASE, "A newer Loadbay has written to this table. Upgrade this one.");
        }
    }

    Optional<Entry> find(String id) {
        return findRecent(id)
                .or(() -> archived().stream()
                        .filter(entry -> entry.id().equals(id))
                        .findFirst());
    }

    /** Looks only in the properties. */
    Optional<Entry> findRecent(String id) {
        return Optional.ofNullable(properties.get(ENTRY + id)).map(json -> Json.read(json, Entry.class));
    }

    /** The entries in the properties, among them always the newest. */
    List<Entry> recent() {
        return properties.entrySet().stream()
                .filter(property -> property.getKey().startsWith(ENTRY))
                .map(property -> Json.read(property.getValue(), Entry.class))
                .toList();
    }

    /** Oldest first. */
    List<Entry> entries() {
        return merged(archived(), recent());
    }

    /** Oldest first, with each of {@code later} in the place of an entry that has its id. */
    static List<Entry> merged(Collection<Entry> earlier, Collection<Entry> later) {
        Map<String, Entry> byId = new HashMap<>();
        Stream.concat(earlier.stream(), later.stream()).forEach(entry -> byId.put(entry.id(), entry));
        return byId.values().stream()
                .sorted(Comparator.comparingLong(Entry::serial))
                .toList();
    }

    Optional<LedgerArchive> archive() {
        return Optional.ofNullable(properties.get(ARCHIVE)).map(json -> Json.read(json, LedgerArchive.class));
    }

    private List<Entry> archived() {
        if (archived == null) {
            LedgerArchive archive = archive().orElse(null);
            Optional<List<Entry>> read =
                    archive == null ? Optional.of(List.of()) : Failures.worded(() -> archive.read(files));
            isArchiveDeleted = read.isEmpty();
            archived = read.orElse(List.of());
        }
        return archived;
    }

    private boolean isArchiveDeleted() {
        return archived().isEmpty() && isArchiveDeleted;
    }

    /** Entries among which are all of a file's. The archive is read, and the file hashed, only if that is needed. */
    List<Entry> entriesFor(Supplier<String> sha256) {
        return archive().filter(archive -> archive.mayHold(sha256.get())).isPresent() ? entries() : recent();
    }

    /** Whether an import of this file may have been in an archive that someone has deleted. */
    boolean mayHaveLost(Supplier<String> sha256) {
        return archive()
                .filter(archive ->
                        archive.mayHaveLost(sha256.get()) || (archive.mayHold(sha256.get()) && isArchiveDeleted()))
                .isPresent();
    }

    /** The filter of all such imports, if there are any. */
    @Nullable
    String lostFilter() {
        return archive()
                .map(archive -> isArchiveDeleted() ? archive.filterOfAll() : archive.lostFilter())
                .orElse(null);
    }

    /** The imports but this one that have not been undone. */
    List<Entry> others(Entry entry) {
        return entries().stream()
                .filter(other ->
                        other.state() != LedgerEntry.State.UNDONE && !other.id().equals(entry.id()))
                .toList();
    }

    TableMemory memory() {
        String json = properties.get(MEMORY);
        return json == null ? TableMemory.NONE : Json.read(json, TableMemory.class);
    }

    /** Iceberg cannot change most types, so a new field takes the old one's place. This is the old one's id, if any. */
    @Nullable
    Integer predecessor(int fieldId) {
        String id = properties.get(PREDECESSOR + fieldId);
        return id == null ? null : Integer.valueOf(id);
    }

    /** What only undo needs goes into the import's snapshot, and expires with it. */
    static Map<String, String> summary(String id, TableMemory memory, List<NestedField> filled) {
        String ids = filled.stream().map(field -> " " + field.fieldId()).collect(joining("", "", " "));
        return Map.of(IMPORT_ID, id, MEMORY, Json.write(memory), FILLED, ids);
    }

    boolean hasFilled(Entry entry, int fieldId) {
        return inSummary(entry, FILLED).orElse("").contains(" " + fieldId + " ");
    }

    Optional<String> inSummary(Entry entry, String name) {
        return Optional.ofNullable(metadata.snapshot(entry.snapshotId()))
                .map(snapshot -> snapshot.summary().get(name));
    }

    long nextSerial() {
        return recent().stream().mapToLong(Entry::serial).max().orElse(0) + 1;
    }
}
