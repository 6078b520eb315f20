package dev.loadbay.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.jspecify.annotations.Nullable;

/**
 * The file beside a table's metadata that holds the older entries of its ledger, as a property describes it. A job that
 * clears orphan files may delete the file. So the property has a Bloom filter of the entries' hashes, by which an old
 * file is still recognised. Its JSON and the filter's arithmetic must stay as they are.
 *
 * @param filter of the entries in the file, in Base64
 * @param lostFilter the same for the entries of earlier files that had been deleted, if any had
 */
record LedgerArchive(
        String location, String filter, @Nullable String lostFilter) {
    /** Spark's remove_orphan_files spares a name that starts with an underscore. */
    private static final String PREFIX = "_loadbay-ledger-";

    private static final String ENDING = ".ndjson.gz";

    /** With 5,000 entries, one new file in 2,500 passes the filter. */
    private static final int FILTER_BITS = 1 << 17;

    private static final int PROBES = 4;
    private static final int HEX_DIGITS_A_PROBE = 8;

    static String newFileName() {
        return PREFIX + UUID.randomUUID() + ENDING;
    }

    static LedgerArchive write(FileIO files, String location, List<Ledger.Entry> entries, @Nullable String lostFilter)
            throws IOException {
        BitSet bits = new BitSet(FILTER_BITS);
        try (Writer lines = new OutputStreamWriter(
                new GZIPOutputStream(files.newOutputFile(location).createOrOverwrite()), UTF_8)) {
            for (Ledger.Entry entry : entries) {
                lines.append(Json.write(entry)).append('\n');
                bitsOf(entry.sha256()).forEach(bits::set);
            }
        }
        return new LedgerArchive(location, encoded(bits), lostFilter);
    }

    /** Empty if the file has been deleted. */
    Optional<List<Ledger.Entry>> read(FileIO files) throws IOException {
        InputFile file = files.newInputFile(location);
        if (!file.exists()) {
            return Optional.empty();
        }
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(new GZIPInputStream(file.newStream()), UTF_8))) {
            return Optional.of(lines.lines()
                    .map(line -> Json.read(line, Ledger.Entry.class))
                    .toList());
        }
    }

    /** Anyone who can write the table's properties chooses the location, so only a file of this kind is deleted. */
    void delete(FileIO files) {
        try {
            if (location.matches("(?s).*/" + PREFIX + "[\\p{XDigit}-]+" + ENDING)) {
                files.deleteFile(location);
            }
        } catch (RuntimeException _) {
            // It only takes room.
        }
    }

    /** False only if the file is sure to have no import with this hash. */
    boolean mayHold(String sha256) {
        return passes(filter, sha256);
    }

    /** The same for the earlier files that had been deleted. */
    boolean mayHaveLost(String sha256) {
        return lostFilter != null && passes(lostFilter, sha256);
    }

    /** What {@link #lostFilter} becomes if this file is deleted too. */
    String filterOfAll() {
        BitSet bits = decoded(filter);
        if (lostFilter != null) {
            bits.or(decoded(lostFilter));
        }
        return encoded(bits);
    }

    private static boolean passes(String filter, String sha256) {
        return bitsOf(sha256).allMatch(decoded(filter)::get);
    }

    /** Parts of a SHA-256 are as good as independent hashes. */
    private static IntStream bitsOf(String sha256) {
        return IntStream.range(0, PROBES)
                .map(i -> HexFormat.fromHexDigits(sha256, i * HEX_DIGITS_A_PROBE, (i + 1) * HEX_DIGITS_A_PROBE))
                .map(part -> Math.floorMod(part, FILTER_BITS));
    }

    private static String encoded(BitSet bits) {
        return Base64.getEncoder().encodeToString(Arrays.copyOf(bits.toByteArray(), FILTER_BITS / Byte.SIZE));
    }

    private static BitSet decoded(String filter) {
        return BitSet.valueOf(Base64.getDecoder().decode(filter));
    }
}
