package dev.loadbay.iceberg;

import dev.loadbay.core.Json;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.table.TableMemory;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.UpdateProperties;
import org.apache.iceberg.io.FileIO;

/** What one snapshot changes in a table's {@link Ledger}. */
final class LedgerUpdate {
    /** When the properties would have more entries, all but the newest {@link #KEPT_ENTRIES} move to the archive. */
    private static final int MOST_ENTRIES = 40;

    private static final int KEPT_ENTRIES = 10;

    final Ledger ledger;
    private final UpdateProperties update;
    private final Map<String, Ledger.Entry> changed = new HashMap<>();

    LedgerUpdate(Ledger ledger, UpdateProperties update) {
        this.ledger = ledger;
        this.update = update;
    }

    void notePredecessor(int fieldId, int predecessor) {
        update.set(Ledger.PREDECESSOR + fieldId, Integer.toString(predecessor));
    }

    /** {@code replaced} are the earlier imports whose rows this one removes. */
    void recordImport(Ledger.Entry entry, TableMemory memory, List<Ledger.Entry> replaced) {
        replaced.stream()
                .filter(Ledger.Entry::isLive)
                .forEach(earlier -> save(earlier.in(LedgerEntry.State.REPLACED, entry.id())));
        save(entry);
        update.set(Ledger.MEMORY, Json.write(memory));
    }

    /** The table's memory becomes that of its latest other import. */
    void recordUndo(Ledger.Entry undone) {
        List<Ledger.Entry> others = ledger.others(undone);
        others.stream()
                .filter(other -> undone.id().equals(other.replacedBy()))
                .forEach(other -> save(other.in(LedgerEntry.State.LIVE, null)));
        save(undone.in(LedgerEntry.State.UNDONE, null));
        TableMemory memory = ledger.memory();
        if (others.isEmpty()) {
            update.set(Ledger.MEMORY, Json.write(TableMemory.blank(memory.created(), memory.provenance())));
        } else {
            ledger.inSummary(others.getLast(), Ledger.MEMORY).ifPresent(former -> update.set(Ledger.MEMORY, former));
        }
    }

    private void save(Ledger.Entry entry) {
        changed.put(entry.id(), entry);
    }

    /** Ends the update. {@code locations} gives the place of a new archive, if one is needed. */
    void apply(FileIO files, Failures.Work<String> locations) throws IOException {
        boolean overflows = Ledger.merged(ledger.recent(), changed.values()).size() > MOST_ENTRIES;
        (overflows ? archive(files, locations.run()) : changed.values())
                .forEach(entry -> update.set(Ledger.ENTRY + entry.id(), Json.write(entry)));
        int format = overflows || ledger.archive().isPresent() ? Ledger.FORMAT : Ledger.FORMAT_WITHOUT_ARCHIVE;
        update.set(Ledger.FORMAT_PROPERTY, Integer.toString(format)).commit();
    }

    /** Moves the older entries out, forgets those whose rows are gone for good, and gives the ones that stay. */
    private List<Ledger.Entry> archive(FileIO files, String location) throws IOException {
        List<Ledger.Entry> all = Ledger.merged(ledger.entries(), changed.values());
        List<Ledger.Entry> kept = all.subList(all.size() - KEPT_ENTRIES, all.size());
        Set<String> undoable = all.stream()
                .filter(entry -> !entry.isExpired())
                .map(Ledger.Entry::id)
                .collect(Collectors.toSet());
        List<Ledger.Entry> older = all.subList(0, all.size() - KEPT_ENTRIES).stream()
                .filter(entry -> entry.isLive() || !entry.isExpired() || undoable.contains(entry.replacedBy()))
                .toList();
        update.set(Ledger.ARCHIVE, Json.write(LedgerArchive.write(files, location, older, ledger.lostFilter())));
        ledger.recent().stream()
                .filter(entry -> kept.stream().noneMatch(other -> other.id().equals(entry.id())))
                .forEach(entry -> update.remove(Ledger.ENTRY + entry.id()));
        return kept;
    }
}
