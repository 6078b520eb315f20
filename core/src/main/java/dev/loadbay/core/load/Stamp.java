package dev.loadbay.core.load;

import java.time.Instant;
import java.util.function.Supplier;

/**
 * What marks an import's rows and its entry in the destination's ledger.
 *
 * @param part tells apart the tables that one file holds, such as its sheets; empty for a file with one
 * @param sha256 of the whole file, asked for only at the commit, which it stops by throwing
 */
public record Stamp(String id, String fileName, String part, long size, Supplier<String> sha256, Instant startedAt) {}
