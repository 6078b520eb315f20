package dev.loadbay.destinations;

import dev.loadbay.core.load.Load;
import dev.loadbay.core.load.RowCounts;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** The checksum of the rows that a load has sent. */
final class SentRows {
    private long checksum;
    private long count;

    /** A writer that sums its rows, and hands them to these. */
    Load.Writer through(Load.Writer... writers) {
        RowChecksum sums = new RowChecksum();
        return rows -> {
            long sum = sums.of(rows);
            List<Load.Encoded> encoded = new ArrayList<>();
            for (Load.Writer writer : writers) {
                encoded.add(writer.encode(rows));
            }
            return () -> {
                checksum += sum;
                count += rows.count();
                for (Load.Encoded part : encoded) {
                    part.write();
                }
            };
        };
    }

    long count() {
        return count;
    }

    /** The checksum, if these counts say that every row that was sent was stored. */
    OptionalLong checksumOf(RowCounts stored) {
        return stored.inserted() + stored.updated() == count ? OptionalLong.of(checksum) : OptionalLong.empty();
    }
}
