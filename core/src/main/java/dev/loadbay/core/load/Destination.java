package dev.loadbay.core.load;

import dev.loadbay.core.Job;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableName;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An open database that takes imports. For one thread. Its failures are {@link Refusal}s. */
public interface Destination extends AutoCloseable {
    /** The name as it is stored, where there is such a schema or table. */
    TableName resolve(TableName name);

    /** The user's tables and their row counts, by name. */
    Map<TableName, Long> tables();

    Optional<Table> describe(TableName name);

    /** The imports of files of this size whose rows are still in an existing table. */
    List<LedgerEntry> liveImports(TableName name, long fileSize);

    /** Whether, and how, an import was committed. This is what settles one whose process died. */
    Optional<LedgerEntry> findImport(String id);

    /** Why an import under this plan could not be undone, if it could not. */
    Optional<String> undoObstacle(ImportPlan plan);

    Load load(ImportPlan plan, Stamp stamp);

    /** Takes an import back in one transaction, or refuses and changes nothing. */
    Undone undo(String id);

    void drop(TableName name);

    /** A table's rows, in their stored order. */
    Source read(Table table);

    /** The rows of a user's query, which can neither write nor reach files. */
    Source query(String sql);

    /** May be called more than once. */
    @Override
    void close();

    /** What an undo did. */
    record Undone(long removed, long restored, boolean droppedTable, List<String> droppedColumns) {}

    /** Reaches one database. */
    interface Connector {
        /** The database as the history names it. It holds no secret, and is accepted as a connection. */
        String address();

        /** The longest column name, in bytes. */
        int nameLimit();

        /** The schema of a table that is named without one. */
        String defaultSchema();

        /** Whether there is a database yet. Only opening it to write creates one. */
        boolean exists();

        /** Opens the database, waiting for its turn. One that does not exist reads as empty. */
        Destination open(Access access, Duration patience, Job job);
    }

    enum Access {
        READ,
        WRITE
    }
}
