package dev.loadbay.core.load;

import org.jspecify.annotations.Nullable;

/**
 * A database file that has been written anew.
 *
 * @param storageVersion the oldest DuckDB that opens it, such as 1.4
 * @param obstacle why that is not 1.4, if it was asked for
 */
public record Compacted(
        String file,
        long bytesBefore,
        long bytesAfter,
        String storageVersion,
        @Nullable String obstacle) {}
