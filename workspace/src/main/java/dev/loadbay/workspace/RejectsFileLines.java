package dev.loadbay.workspace;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Longs;
import dev.loadbay.core.read.Source;
import dev.loadbay.workspace.state.RejectStore;
import dev.loadbay.workspace.state.RetryStore;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which stored reject each row of a {@link RejectsFile} stands for.
 *
 * @param selected the file's lines that may be loaded
 * @param rejectLines for each of those, its line in the first import's file
 * @param skipped the file's lines that may not
 * @param fixed the first file's lines whose rejects have been changed in place
 */
record RejectsFileLines(
        Longs selected, Longs rejectLines, Longs skipped, Longs fixed, RejectSource.Selection selection) {
    long rejectLine(long line) {
        return rejectLines.get(selected.indexFrom(line));
    }

    /** Takes the file's rows in order. It refuses one that is no reject of the import, which nothing would keep from loading twice. */
    static final class Builder {
        private final String importId;
        private final RejectStore store;
        private final RetryStore.Lines stored;
        private final Source file;
        private final BitSet seen = new BitSet();
        private final Longs.Builder selected = new Longs.Builder();
        private final Longs.Builder rejectLines = new Longs.Builder();
        private final Longs.Builder skipped = new Longs.Builder();
        private long malformed;
        private long held;

        Builder(String importId, Workspace workspace, Source file) {
            this.importId = importId;
            this.file = file;
            store = workspace.rejects();
            stored = workspace.retries().lines(importId);
        }

        void add(RejectsFile.Row row) {
            if (!row.importId().isEmpty() && !row.importId().equals(importId)) {
                throw refusal(
                        row,
                        "names another import than the rows above it. Keep the rejects of each import in a file of their own.");
            }
            long line = row.rejectLine().matches("\\d{1,18}") ? Long.parseLong(row.rejectLine()) : -1;
            if (!stored.all().contains(line)) {
                throw refusal(
                        row,
                        "is no reject of import " + importId + ": its " + RejectsFileColumns.LINE + " is "
                                + (row.rejectLine().isEmpty() ? "missing" : Words.quoted(row.rejectLine()))
                                + ". Restore that cell, or import new rows from a file of their own.");
            }
            int place = Math.toIntExact(stored.all().indexFrom(line));
            if (seen.get(place)) {
                throw refusal(
                        row,
                        "has the same " + RejectsFileColumns.LINE + " as a row above it, " + line
                                + ". Keep one of the two.");
            }
            seen.set(place);
            if (!stored.open().contains(line)) {
                skipped.add(row.line());
            } else if (isUneditedRepeat(row, line)) {
                skipped.add(row.line());
                held++;
            } else {
                selected.add(row.line());
                rejectLines.add(line);
            }
        }

        /** Rows that cannot be cut into the file's columns are tried, and are bad. */
        void addMalformed(int count) {
            malformed += count;
        }

        /** It may have repeated a key when the file was saved, or in a later try. */
        private boolean isUneditedRepeat(RejectsFile.Row row, long line) {
            boolean isHeld = stored.held().contains(line);
            if (!isHeld && !row.notation().contains(RejectsFile.HELD)) {
                return false;
            }
            String fingerprint = CellsFingerprint.of(row.cells());
            // The stored row knows whether it has been accepted since.
            return fingerprint.equals(CellsFingerprint.of(storedCells(line)))
                    ? isHeld
                    : row.notation().contains(fingerprint);
        }

        private List<@Nullable String> storedCells(long line) {
            List<@Nullable String> cells = new ArrayList<>();
            store.forEachRow(
                    importId,
                    line,
                    rejects -> cells.addAll(rejects.getFirst().reject().row().cells()));
            return cells;
        }

        private Refusal refusal(RejectsFile.Row row, String fault) {
            return new Refusal(Code.DAMAGED_FILE, "The row at " + file.place(row.line()) + " " + fault);
        }

        RejectsFileLines build() {
            RejectSource.Selection selection =
                    new RejectSource.Selection(selected.size() + malformed, skipped.size() - held, held);
            return new RejectsFileLines(
                    selected.build(), rejectLines.build(), skipped.build(), stored.fixed(), selection);
        }
    }
}
