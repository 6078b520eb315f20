package dev.loadbay.core.pipeline;

import dev.loadbay.core.load.Findings;
import dev.loadbay.core.load.RowCounts;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a pass has counted. A worker makes one for each batch, and they are added up in file order. */
public final class Tally {
    long stored;
    long rejected;
    long skipped;
    Findings findings = Findings.NONE;
    /** Rows that are stored with NULL in a bad cell. */
    long patched;

    final long[] emptyCells;
    final long[] badCells;
    final long[] storedNulls;
    final Map<Fault.Key, Fault> faults = new LinkedHashMap<>();
    long malformed;

    Tally(int columnCount) {
        emptyCells = new long[columnCount];
        badCells = new long[columnCount];
        storedNulls = new long[columnCount];
    }

    void add(Fault fault) {
        faults.merge(fault.key(), fault, Fault::plus);
    }

    void add(Tally later) {
        stored += later.stored;
        rejected += later.rejected;
        skipped += later.skipped;
        patched += later.patched;
        malformed += later.malformed;
        for (int i = 0; i < emptyCells.length; i++) {
            emptyCells[i] += later.emptyCells[i];
            badCells[i] += later.badCells[i];
            storedNulls[i] += later.storedNulls[i];
        }
        later.faults.values().forEach(this::add);
    }

    public RowCounts counts() {
        return RowCounts.of(
                stored - findings.updated() - findings.skipped(),
                findings.updated(),
                skipped + findings.skipped(),
                rejected);
    }

    /** By column, the stored values that an empty cell overwrites. */
    public Map<String, Long> blanked() {
        return findings.blanked();
    }

    public long validCells(int column) {
        return stored + rejected - malformed - emptyCells[column] - badCells[column];
    }

    public long emptyCells(int column) {
        return emptyCells[column];
    }

    public long badCells(int column) {
        return badCells[column];
    }

    /** In the order of their first rows. */
    public List<Fault> faults() {
        return faults.values().stream()
                .sorted(Comparator.<Fault>comparingLong(
                                fault -> fault.first().row().line())
                        .thenComparing(fault -> fault.first().sentence()))
                .toList();
    }
}
