package dev.loadbay.core;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The file of a SQLite or DuckDB database, which their own errors often do not name.
 *
 * @param remedy the sentences that say what to do if it is damaged
 */
public record DatabaseFile(Path file, String remedy) {
    private static final Set<Integer> SQLITE_DAMAGE = Set.of(11, 26);

    /** SQLite reports a full disk with these when it meets it in a file beside the database. */
    private static final Set<Integer> SQLITE_IO = Set.of(10, 14);

    private static final long NEARLY_NO_ROOM = 1 << 20;
    private static final int SMALLEST_SQLITE_PAGE = 512;

    /** DuckDB has no codes. */
    private static final Pattern DUCKDB_DAMAGE = Pattern.compile(
            "(Data Corruption|Serialization) Error|(IO|FATAL|INTERNAL|TransactionContext) Error.*(not a valid DuckDB database"
                    + "|Could not read enough bytes|Corrupt database file|replaying WAL|Corrupt WAL)");

    public DatabaseFile(Path file) {
        this(file, "Put a backup in its place, or move it away and import the files again.");
    }

    public Refusal refusal(SQLException failure) {

        String words = SqlFailures.message(failure);
        if (SQLITE_DAMAGE.contains(failure.getErrorCode())
                || DUCKDB_DAMAGE.matcher(words).lookingAt()) {
            return damaged(words, failure);
        }
        return SQLITE_IO.contains(failure.getErrorCode()) && hasNoRoom()
                ? Refusal.fullDisk("of " + file + " ", words, failure)
                : SqlFailures.refusal(failure);
    }

    /** SQLite takes such a file for a new database. */
    public boolean lacksFirstPage() throws IOException {
        return Files.size(file) < SMALLEST_SQLITE_PAGE;
    }

    public Refusal cutOff() throws IOException {
        return damaged("it has " + Words.count(Files.size(file), "byte"), null);
    }

    private Refusal damaged(String sign, @Nullable Throwable cause) {
        return new Refusal(
                Code.DAMAGED_DATABASE, file + " is damaged, or is not a database (" + sign + "). " + remedy, cause);
    }

    private boolean hasNoRoom() {
        try {
            return Files.getFileStore(requireNonNull(file.toAbsolutePath().getParent()))
                            .getUsableSpace()
                    < NEARLY_NO_ROOM;
        } catch (IOException _) {
            return false;
        }
    }
}
