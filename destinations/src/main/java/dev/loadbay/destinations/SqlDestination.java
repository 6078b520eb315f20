package dev.loadbay.destinations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.load.Stamp;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.TableRules;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.Provenance;
import dev.loadbay.core.table.Storage;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableMemory;
import dev.loadbay.core.table.TableName;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A SQL database as a destination. Loading, the ledger and undo are written here once, over a {@link Database}. */
public final class SqlDestination implements Destination {
    private final Database database;
    private final Catalog catalog;
    private final Ledger ledger;
    private final Definitions definitions;
    private final Duration patience;
    private final Job job;
    private @Nullable Refusal objection;

    /** Runs {@code release} if the database cannot be set up. */
    public static Destination over(Runnable release, Supplier<Database> setUp, Duration patience, Job job) {
        try {
            return new SqlDestination(setUp.get(), patience, job);
        } catch (RuntimeException failure) {
            release.run();
            throw failure;
        }
    }

    private SqlDestination(Database database, Duration patience, Job job) {
        this.database = database;
        this.patience = patience;
        this.job = job;
        catalog = database.catalog();
        ledger = new Ledger(database);
        definitions = new Definitions(database, ledger);
    }

    @Override
    public TableName resolve(TableName name) {
        if (Catalog.isOwn(name)) {
            throw new Refusal(
                    Code.USAGE,
                    "Names that start with " + Catalog.OWN
                            + " are kept for Loadbay's own records. Name another table.");
        }
        TableName stored = catalog.resolve(name);
        if (Stream.of(stored.schema(), stored.name())
                        .anyMatch(
                                part -> part.getBytes(UTF_8).length > storage().nameLimit())
                && catalog.columns(stored).isEmpty()) {
            throw new Refusal(
                    Code.LIMIT,
                    "The name " + Words.quoted(stored.toString()) + " is longer than this database's limit of "
                            + storage().nameLimit() + " bytes. Give a shorter one with --table.");
        }
        return stored;
    }

    @Override
    public void takeTurn(TableName name) {
        await(() -> tryTurn(name), name.toString());
    }

    @Override
    public boolean tryTurn(TableName name) {
        String lock = "table " + name.toString().toLowerCase(Locale.ROOT);
        // SQLite's lock ends with each commit, so it is taken once more after tidying.
        return database.tryLock(lock) && (!definitions.tidy(name) || database.tryLock(lock));
    }

    private void await(BooleanSupplier lock, String what) {
        if (!job.await(lock, patience, "Waiting for another import into " + what + ".")) {
            throw new Refusal(
                    Code.BUSY,
                    "Another program still writes to " + what + " after " + Words.count(patience.toSeconds(), "second")
                            + ". Try again, or wait longer with --lock-timeout.");
        }
    }

    @Override
    public String product() {
        return catalog.product();
    }

    @Override
    public String defaultSchema() {
        return catalog.defaultSchema();
    }

    @Override
    public Storage storage() {
        return database.storage();
    }

    @Override
    public boolean keepsRecords() {
        return catalog.allowsRecords();
    }

    @Override
    public Map<TableName, Long> tables() {
        Map<TableName, Long> tables = new LinkedHashMap<>();
        catalog.tables().stream()
                .filter(name -> !Catalog.isOwn(name))
                .forEach(name -> tables.put(name, rowCount(name)));
        return tables;
    }

    private long rowCount(TableName name) {
        try {
            return database.sql().number("SELECT count(*) FROM " + database.qualified(name));
        } catch (Refusal refusal) {
            if (refusal.code() != Code.PERMISSION) {
                throw refusal;
            }
            return Table.UNCOUNTED;
        }
    }

    @Override
    public Optional<Table> describe(TableName name) {
        List<TableColumn> columns = catalog.columns(name);
        if (columns.isEmpty()) {
            return Optional.empty();
        }
        TableMemory memory = ledger.memory(name);
        if (memory.provenance()
                && !columns.stream().map(TableColumn::name).toList().containsAll(Provenance.COLUMNS)) {
            // Someone has put another table in the place of Loadbay's.
            memory = TableMemory.NONE;
        }
        long rowCount = rowCount(name);
        Set<String> onlyNulls = memory.created() && rowCount != Table.UNCOUNTED ? onlyNulls(name, columns) : Set.of();
        return Optional.of(new Table(name, columns, catalog.constraints(name), rowCount, onlyNulls, memory));
    }

    /** Looks at one row first, which clears nearly every column without a scan. */
    private Set<String> onlyNulls(TableName name, List<TableColumn> columns) {
        List<String> empty = columns.stream().map(TableColumn::name).toList();
        for (String rows :
                List.of("(SELECT * FROM " + database.qualified(name) + " LIMIT 1) AS t", database.qualified(name))) {
            List<String> suspects = empty;
            String counts = suspects.stream()
                    .map(column -> "count(" + Sql.quote(column) + ")")
                    .collect(joining(", "));
            empty = suspects.isEmpty()
                    ? suspects
                    : database.sql()
                            .first("SELECT " + counts + " FROM " + rows, row -> withCountZero(suspects, row))
                            .orElseThrow();
        }
        return Set.copyOf(empty);
    }

    private static List<String> withCountZero(List<String> columns, ResultSet counts) throws SQLException {
        List<String> empty = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            if (counts.getLong(i + 1) == 0) {
                empty.add(columns.get(i));
            }
        }
        return empty;
    }

    @Override
    public List<LedgerEntry> liveImports(Table table, long fileSize) {
        return ledger.live(table.name(), fileSize).stream()
                .filter(entry -> !isGone(entry, table))
                .toList();
    }

    /** Whether someone has deleted all of an import's rows, as far as that can be known. */
    private boolean isGone(LedgerEntry entry, Table table) {
        UndoData data = ledger.undoData(entry.id());
        boolean findable = switch (data.finder()) {
            // An update gives a row the id of its own import.
            case IMPORT_ID ->
                table.memory().provenance()
                        && ledger.others(table.name(), entry.id()).stream()
                                .allMatch(other -> other.updatedColumns().isEmpty());
            case KEYS ->
                ledger.keepsUndoData(entry.id())
                        && data.key().stream()
                                .allMatch(column -> table.column(column).isPresent());
            case WHOLE_TABLE, NONE -> false;
        };
        return table.rowCount() != Table.UNCOUNTED && findable
                ? entry.rows().inserted() > 0
                        && new ImportedRows(database, entry.id(), table.name(), data, entry.rows()).count("") == 0
                : data.finder() == UndoData.Finder.IMPORT_ID && !table.memory().provenance();
    }

    @Override
    public Optional<LedgerEntry> findImport(String id) {
        return ledger.find(id);
    }

    @Override
    public Load load(ImportPlan plan, Stamp stamp) {
        catalog.checkLoadable(plan.target().name());
        if (keepsRecords() && !ledger.exists() && database.rollsBackDefinitions()) {
            // Two transactions cannot both create the ledger.
            await(() -> database.tryLock("ledger"), "this database");
        }
        if (objection == null && DirectLoad.suits(plan)) {
            try {
                return start(plan, stamp, transaction -> {
                    try {
                        return new DirectLoad(transaction, refusal -> objection = refusal);
                    } catch (Refusal refusal) {
                        objection = refusal.code() == Code.DATABASE ? refusal : null;
                        throw refusal;
                    }
                });
            } catch (Refusal refusal) {
                if (objection == null) {
                    throw refusal;
                }
            }
        }
        try {
            return start(plan, stamp, transaction -> new StagedLoad(transaction, objection != null));
        } catch (Refusal refusal) {
            if (objection == null || refusal.code() != Code.PERMISSION) {
                throw refusal;
            }
            throw new Refusal(
                    objection.code(),
                    objection.getMessage()
                            + "\nNothing is written. To find the rows at fault, this user must be allowed temporary tables.",
                    objection);
        }
    }

    private Load start(ImportPlan plan, Stamp stamp, Function<ImportTransaction, Load> kind) {
        ImportTransaction transaction = new ImportTransaction(database, ledger, plan, stamp, job);
        try {
            transaction.begin();
            return kind.apply(transaction);
        } catch (RuntimeException failure) {
            try (transaction) {
                throw failure;
            } catch (IOException closing) {
                throw Refusal.of(closing);
            }
        }
    }

    @Override
    public Load rehearse(ImportPlan plan) {
        TableName name = plan.target().name();
        if (plan.target().table() == null
                && definitions.attempt(() ->
                        database.sql().list("SELECT 1 FROM " + database.qualified(name) + " WHERE FALSE", _ -> true))) {
            throw new Refusal(
                    Code.DATABASE,
                    name + " exists, but is not a table. If it is a view, name the table under it with --table.");
        }
        catalog.checkLoadable(plan.target().name());
        List<String> leaving = Removal.conditions(database, ledger, plan);
        leaving.forEach(new Removal(database, plan.target().name())::checkUnreferenced);
        try {
            return Screening.isNeeded(plan) ? new Rehearsal(database, plan, leaving, job) : Load.DISCARDING;
        } catch (Refusal refusal) {
            if (refusal.code() != Code.PERMISSION || plan.matchesRows()) {
                throw refusal;
            }
            return Rehearsal.blind(
                    "The table's keys and constraints were not checked, because this user may not create a temporary table.");
        }
    }

    @Override
    public Optional<String> undoObstacle(ImportPlan plan, @Nullable String committedId) {
        Table table = plan.target().table();
        if (!keepsRecords()) {
            return Optional.of("this user may not create Loadbay's ledger in the database");
        }
        if (table != null && table.rowCount() == Table.UNCOUNTED) {
            return Optional.of("this user may not read the table");
        }
        if (UndoPlan.of(database, plan).finder() == UndoData.Finder.NONE) {
            return Optional.of(
                    "the table has other rows, and neither an _import_id column nor a key that tells the new ones");
        }
        return committedId != null && ledger.undoData(committedId).finder() == UndoData.Finder.NONE
                ? Optional.of("its rows are not found by their keys, which a trigger may have changed")
                : Optional.empty();
    }

    @Override
    public List<String> bookkeeping(ImportPlan plan) {
        Stream<String> kept = UndoPlan.of(database, plan).tables(plan).stream()
                .map(kind -> "create table " + kind.of("ID", catalog) + " for undo data");
        return Stream.concat(
                        keepsRecords() && !ledger.exists()
                                ? Stream.of("create table " + ledger.name() + " for Loadbay's ledger")
                                : Stream.empty(),
                        kept)
                .toList();
    }

    @Override
    public Undone undo(String id) {
        takeTurn(ledger.find(id)
                .orElseThrow(() -> Undo.refusal(id, "the database has no record of it"))
                .table());
        LedgerEntry entry = ledger.find(id).orElseThrow();
        Table table = switch (entry.state()) {
            case LIVE -> describe(entry.table()).orElseThrow(() -> Undo.refusal(id, "its table has been dropped"));
            case DROPPED -> throw Undo.refusal(id, "its table has been dropped");
            case UNDONE -> throw Undo.refusal(id, "it has been undone already");
            case REPLACED ->
                throw Undo.refusal(
                        id, "import " + ledger.replacedBy(id) + " has replaced its rows. Undo that one first");
        };
        TableRules.checkMayRemoveRows(table, "undo");
        try (Watchdog _ = new Watchdog(database, job)) {
            return new Undo(database, ledger, entry, table).run();
        }
    }

    @Override
    public void drop(TableName name) {
        takeTurn(name);
        definitions.inTransaction(() -> {
            new Removal(database, name).checkUnreferenced("TRUE");
            database.sql().execute("DROP TABLE " + database.qualified(name));
            if (ledger.exists()) {
                ledger.forget(name);
            }
        });
        if (ledger.exists()) {
            definitions.purge();
        }
    }

    @Override
    public Source read(Table table) {
        return database.select(table.name(), table.columns(), "TRUE", table.rowCount());
    }

    @Override
    public Source query(String query) {
        return database.query(query);
    }

    @Override
    public void close() {
        database.close();
    }
}
