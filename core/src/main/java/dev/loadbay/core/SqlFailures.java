package dev.loadbay.core;

import static java.util.Objects.requireNonNullElse;

import java.sql.SQLException;
import java.util.Set;
import java.util.regex.Pattern;

/** Words a database's failures, and sorts them by what can be done about them. */
public final class SqlFailures {
    /** The variable that sets how much memory DuckDB may have. */
    public static final String DUCKDB_MEMORY = "LOADBAY_DUCKDB_MEMORY";

    /** What a refusal says when DuckDB has reached its limit of memory. */
    public static final String NEEDS_MEMORY = "DuckDB needs more memory for this";
    /** The same for its limit of temporary files. */
    public static final String NO_ROOM_TO_SPILL = "failed to offload";

    /** All that DuckDB's driver says of a streamed query that fails before its first rows are fetched. */
    public static final String LOST_ERROR = "Invalid Input Error: Invalid result set";

    private static final Pattern OUT_OF_MEMORY =
            Pattern.compile("(?:Out of Memory Error: |(?:FATAL|TransactionContext) Error: [^\"']*?)?"
                    + "(?:failed to (?:allocate|pin|offload)|could not allocate)|Out of Memory Error");
    private static final Set<Integer> MYSQL_DENIALS = Set.of(1044, 1142, 1143, 1227, 1370);
    private static final int MYSQL_LOCK_WAIT = 1205;
    private static final Set<Integer> MYSQL_FULL = Set.of(1021, 1114);
    private static final int SQLITE_FULL = 13;
    private static final int SQLITE_BUSY = 5;
    private static final int SQLITE_CONSTRAINT = 19;

    private SqlFailures() {}

    public static Refusal refusal(SQLException failure) {
        String state = requireNonNullElse(failure.getSQLState(), "");
        String message = message(failure);
        if (state.matches("08...|57P0[123]|40001|40P01")) {
            String what = state.startsWith("40")
                    ? "The work collided with another writer's"
                    : "The connection to the database was lost";
            return new Refusal(Code.INTERRUPTED, what + " (" + message + "). Try again.", failure);
        }
        if (isFullDisk(state, failure.getErrorCode(), String.valueOf(failure.getMessage()))) {
            return Refusal.fullDisk("of the database ", message, failure);
        }
        if (OUT_OF_MEMORY.matcher(message).lookingAt()) {
            return outOfMemory(message.replaceFirst("(used\\)).*", "$1"), failure);
        }

        if (message.endsWith(LOST_ERROR)) {
            return new Refusal(
                    Code.DATABASE,
                    "DuckDB gave up on a query, and its driver does not say why. The usual cause is too little memory or disk. If memory is free, allow more with "
                            + DUCKDB_MEMORY + "=8GiB.",
                    failure);
        }
        if (state.equals("42501") || MYSQL_DENIALS.contains(failure.getErrorCode())) {
            return new Refusal(
                    Code.PERMISSION,
                    "This user lacks a privilege: " + message + ". Ask the database's administrator to grant it.",
                    failure);
        }
        if (state.equals("55P03") || failure.getErrorCode() == (state.isEmpty() ? SQLITE_BUSY : MYSQL_LOCK_WAIT)) {
            return new Refusal(
                    Code.BUSY,
                    "Another program has held a lock on the table for too long. Try again, or wait longer with --lock-timeout.",
                    failure);
        }
        return new Refusal(Code.DATABASE, "The database says: " + message, failure);
    }

    private static Refusal outOfMemory(String words, SQLException failure) {
        return words.contains(NO_ROOM_TO_SPILL)
                ? Refusal.fullDisk("for DuckDB's temporary files ", words, failure)
                : new Refusal(
                        Code.LIMIT,
                        NEEDS_MEMORY + " than Loadbay may give it (" + words
                                + "). Give the machine or the container more memory, or work on fewer rows at a time. If memory is free, allow more with "
                                + DUCKDB_MEMORY + "=8GiB.",
                        failure);
    }

    /** DuckDB has no code for it, and its other kinds of error may quote a user's text. */
    private static boolean isFullDisk(String state, int code, String message) {
        return state.isEmpty()
                ? code == SQLITE_FULL
                        || (message.matches("(?s).*\\b(IO|FATAL|TransactionContext) Error: .*")
                                && Refusal.meansFullDisk(message))
                : state.equals("53100") || MYSQL_FULL.contains(code);
    }

    /** Whether a row broke a key or another constraint. */
    public static boolean isViolation(SQLException failure) {
        String state = requireNonNullElse(failure.getSQLState(), "");
        return state.isEmpty()
                ? failure.getErrorCode() == SQLITE_CONSTRAINT
                        || message(failure).startsWith("Constraint Error")
                : state.startsWith("23");
    }

    /** Whether the database turned a statement down, rather than being lost, busy or stopped. */
    public static boolean isDeclined(Refusal refusal) {
        return refusal.code() == Code.DATABASE || refusal.code() == Code.PERMISSION;
    }

    /** The server's own words, on one line and without what drivers add. */
    public static String message(SQLException failure) {
        String message = String.valueOf(failure.getMessage())
                .replaceFirst("(?s)^.*pending query result\\s+Error: ", "")
                .replaceFirst("^(ERROR: |FATAL: |\\(conn=\\d+\\) )", "")
                .replaceFirst("(?s)^\\[SQLITE_\\w+] [^(]*(?:\\(\\)[^(]*)?\\((.*)\\)$", "$1")
                .replaceFirst("(?s)\\s+(LINE \\d+:|Where: |Position: |Detail: Failing row).*", "");
        return Words.shortened(message.strip().replaceAll("\\s*\n\\s*", " ").replaceFirst("\\.$", ""), 600);
    }
}
