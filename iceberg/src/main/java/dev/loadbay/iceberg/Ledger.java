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
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.UpdateProperties;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * A table's record of its imports. It is kept in the table's properties, which change in the same commit as its rows
 * and, unlike snapshots, never expire. Its JSON must stay readable.
 */
final class Ledger {
    /** In a snapshot's summary, the import that made it. */
    static final String IMPORT_ID = "loadbay.import-id";

    /** In a snapshot's summary, the import that it took back. */
    static final String UNDONE_ID = "loadbay.undone-id";

    private static final int FORMAT = 1;
    private static final String FORMAT_PROPERTY = "loadbay.format";
    private static final String ENTRY = "loadbay.import.";
    private static final String MEMORY = "loadbay.memory";
    private static final String PREDECESSOR = "loadbay.predecessor.";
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

    Ledger(TableMetadata metadata) {
        this.metadata = metadata;
        properties = metadata.properties();
        if (metadata.propertyAsInt(FORMAT_PROPERTY, FORMAT) > FORMAT) {
            throw new Refusal(Code.DATABASE, "A newer Loadbay has written to this table. Upgrade this one.");
        }
    }

    Optional<Entry> find(String id) {
        return Optional.ofNullable(properties.get(ENTRY + id)).map(json -> Json.read(json, Entry.class));
    }

    /** Oldest first. */
    List<Entry> entries() {
        return properties.entrySet().stream()
                .filter(property -> property.getKey().startsWith(ENTRY))
                .map(property -> Json.read(property.getValue(), Entry.class))
                .sorted(Comparator.comparingLong(Entry::serial))
                .toList();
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

    static void notePredecessor(UpdateProperties update, int fieldId, int predecessor) {
        update.set(PREDECESSOR + fieldId, Integer.toString(predecessor));
    }

    /** What only undo needs goes into the import's snapshot, and expires with it. */
    static Map<String, String> summary(String id, TableMemory memory, List<NestedField> filled) {
        String ids = filled.stream().map(field -> " " + field.fieldId()).collect(joining("", "", " "));
        return Map.of(IMPORT_ID, id, MEMORY, Json.write(memory), FILLED, ids);
    }

    boolean hasFilled(Entry entry, int fieldId) {
        return inSummary(entry, FILLED).orElse("").contains(" " + fieldId + " ");
    }

    private Optional<String> inSummary(Entry entry, String name) {
        return Optional.ofNullable(metadata.snapshot(entry.snapshotId()))
                .map(snapshot -> snapshot.summary().get(name));
    }

    long nextSerial() {
        return entries().stream().mapToLong(Entry::serial).max().orElse(0) + 1;
    }

    /** Records an import, and forgets those whose rows are gone for good. */
    void record(UpdateProperties update, Entry entry, TableMemory memory, Predicate<Entry> replaces) {
        for (Entry earlier : entries()) {
            if (earlier.isLive() && replaces.test(earlier)) {
                save(update, earlier.in(LedgerEntry.State.REPLACED, entry.id()));
            } else if (!earlier.isLive() && earlier.isExpired() && !mayReturn(earlier)) {
                update.remove(ENTRY + earlier.id());
            }
        }
        save(update, entry);
        update.set(MEMORY, Json.write(memory)).set(FORMAT_PROPERTY, Integer.toString(FORMAT));
    }

    private boolean mayReturn(Entry entry) {
        String by = entry.replacedBy();
        return by != null && find(by).filter(replacer -> !replacer.isExpired()).isPresent();
    }

    /** The table's memory becomes that of its latest other import. */
    void recordUndo(UpdateProperties update, Entry undone) {
        List<Entry> others = others(undone);
        others.stream()
                .filter(other -> undone.id().equals(other.replacedBy()))
                .forEach(other -> save(update, other.in(LedgerEntry.State.LIVE, null)));
        save(update, undone.in(LedgerEntry.State.UNDONE, null));
        if (others.isEmpty()) {
            update.set(MEMORY, Json.write(TableMemory.blank(memory().created(), memory().provenance())));
        } else {
            inSummary(others.getLast(), MEMORY).ifPresent(memory -> update.set(MEMORY, memory));
        }
    }

    private static void save(UpdateProperties update, Entry entry) {
        update.set(ENTRY + entry.id(), Json.write(entry));
    }
}
