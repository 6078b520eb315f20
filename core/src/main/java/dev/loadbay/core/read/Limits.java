package dev.loadbay.core.read;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;

/** The limits on a file's shape, and the refusals that name them. */
public final class Limits {
    /** Spans address a gigabyte, and a batch may hold a row more than once. */
    private static final long LARGEST_ROW_LIMIT = 256 << 20;

    private Limits() {}

    public static int rowSize(Options options) {
        return (int) Math.min(options.get(Option.MAX_ROW_SIZE), LARGEST_ROW_LIMIT);
    }

    public static Refusal rowTooLong(String place, int limit) {
        return new Refusal(
                Code.LIMIT,
                "The row at " + place + " is longer than the limit of " + Words.size(limit)
                        + ". Raise it with --max-row-size.");
    }

    public static void checkColumns(long count, Options options) {
        long limit = options.get(Option.MAX_COLUMNS);
        if (count > limit) {
            throw new Refusal(
                    Code.LIMIT,
                    "The file has more columns than the limit of " + Words.number(limit)
                            + ". Raise it with --max-columns.");
        }
    }
}
