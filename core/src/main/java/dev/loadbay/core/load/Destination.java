package dev.loadbay.core.load;

import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.Storage;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An open database that takes imports. For one thread. Its failures are {@link Refusal}s. */
public interface Destination extends AutoCloseable {
    /** The name as it is stored, where there is such a schema or table. */
    TableName resolve(TableName name);

    /** Waits until no other import or undo works on this table, and clears what an interrupted one has left. */
    void takeTurn(TableName name);

    /** Takes the table's turn if it is free now. */
    boolean tryTurn(TableName name);

    /** The product and its version. */
    String product();

    Storage storage();

    /** The schema of a table that is named without one. */
    String defaultSchema();

    /** Whether this user can keep a ledger here. Without one there is no undo, no recipe and no settling of a crash. */
    boolean keepsRecords();

    /** The publication that would send a ledger to other databases, if that is why none is kept. */
    default Optional<String> publicationOfRecords() {
        return Optional.empty();
    }

    /** The user's tables and their row counts, by name. */
    Map<TableName, Long> tables();

    /** The user's schemas and tables. No rows are counted. */
    Outline outline();

    /** Empty if there is no such table. */
    List<TableColumn> columns(TableName name);

    Optional<Table> describe(TableName name);

    /**
     * Imports of files of this size whose rows may still be in the table, among them all of this very file.
     *
     * @param sha256 hashes the file, which takes a while
     */
    List<LedgerEntry> liveImports(Table table, long fileSize, Supplier<String> sha256);

    /** Whether someone is known to have deleted all rows of one of those. It may read the table. */
    default boolean isGone(LedgerEntry entry, Table table) {
        return false;
    }

    /** Whether, and how, an import was committed. This is what settles one whose process died. */
    Optional<LedgerEntry> findImport(String id);

    /** Why an import under this plan cannot be undone, if it cannot. Once it is committed, its id may tell more. */
    Optional<String> undoObstacle(ImportPlan plan, @Nullable String committedId);

    /** Loadbay's own tables that an import under this plan would create, in words. */
    List<String> bookkeeping(ImportPlan plan);

    /** The table's turn must have been taken. */
    Load load(ImportPlan plan, Stamp stamp);

    /** A load that finds what {@link #load} would, as far as that can be known without writing. */
    Load rehearse(ImportPlan plan);

    /** Takes these imports back, newest first, in one transaction, or refuses and changes nothing. Gives the sum of what it did. */
    Undone undo(TableName table, List<String> ids);

    void drop(TableName name);

    /** The imports whose undo data may hold values of the {@code chosen} ones: those themselves, and later ones that changed their rows. */
    default List<String> undoDataHolding(TableName table, Predicate<String> chosen) {
        return List.of();
    }

    /** Drops that undo data, and what the ledger remembers of those chosen imports that are undone or dropped. */
    default void eraseUndoData(TableName table, Predicate<String> chosen) {}

    /** A table's rows, in their stored order. */
    Source read(Table table);

    /** Some of a table's rows. */
    Source read(Table table, Window window);

    /** The rows of a user's query, which can neither write nor reach files. It needs {@link Access#QUERY}. */
    Source query(String sql);

    /** May be called more than once. */
    @Override
    void close();

    record Outline(List<String> schemas, List<TableName> tables) {}

    /** {@code sortedBy} is a column, or null for the stored order. */
    record Window(long offset, int limit, @Nullable String sortedBy, boolean descending) {}

    /** What an undo did. */
    record Undone(long removed, long restored, boolean droppedTable, List<String> droppedColumns) {}

    /** Reaches one database. */
    interface Connector {
        /** The database as the history names it. It holds no secret, and is accepted as a connection. */
        String address();

        /** What {@link Destination#storage} will say, for a database that does not exist yet. */
        Storage storage();

        /** What the user gave to be let in, if anything. */
        default @Nullable String password() {
            return null;
        }

        /** What {@link Destination#defaultSchema} will say, for a database that does not exist yet. */
        default String defaultSchema() {
            return "main";
        }

        /** Null unless the database is a file on this machine. */
        default @Nullable Path file() {
            return null;
        }

        /** Whether there is a database yet. Only opening it to write creates one. */
        boolean exists();

        /** Opens the database, waiting for its turn. One that does not exist reads as empty. */
        Destination open(Access access, Duration patience, Job job);

        /** Writes the database's file anew, without its free room and for older programs too. Empty if it is of a kind that needs none. */
        default Optional<Compacted> compact(Duration patience, Job job) {
            return Optional.empty();
        }

        /** Takes the bytes of whatever was deleted out of the database's file. False if Loadbay cannot reach them. */
        default boolean clearFreeSpace(Duration patience, Job job) {
            return false;
        }

        /** Announces many imports in a row, between which a database that is slow to open may stay open. */
        default Hold hold() {
            return () -> {};
        }

        interface Hold extends AutoCloseable {
            @Override
            void close();
        }
    }

    enum Access {
        READ,
        /** Reading with a user's own SQL, which a database may have to keep apart from other work. */
        QUERY,
        WRITE
    }
}
