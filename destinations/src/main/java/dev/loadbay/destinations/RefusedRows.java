package dev.loadbay.destinations;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.load.Findings;
import dev.loadbay.core.load.Longs;
import dev.loadbay.core.load.Spool;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Rows that the database has refused, in rising lines, each with its words for that. They may be all of a file's. */
record RefusedRows(Longs lines, Longs ends, MemorySegment words) {
    static final class Builder {
        private final Longs.Builder lines = new Longs.Builder();
        private final Longs.Builder ends = new Longs.Builder();
        private final Spool words = new Spool();

        void add(long line, String reason) {
            lines.add(line);
            words.write(reason.getBytes(UTF_8));
            ends.add(words.size());
        }

        long size() {
            return lines.size();
        }

        RefusedRows build() {
            return new RefusedRows(lines.build(), ends.build(), words.finish());
        }
    }

    String reason(long index) {
        long start = index == 0 ? 0 : ends.get(index - 1);
        return new String(words.asSlice(start, ends.get(index) - start).toArray(ValueLayout.JAVA_BYTE), UTF_8);
    }

    Findings.Refused asFinding() {
        return new Findings.Refused(
                null,
                "is refused by the database",
                "Correct it in the file.",
                lines,
                (index, _) -> " (" + reason(index) + ")");
    }
}
