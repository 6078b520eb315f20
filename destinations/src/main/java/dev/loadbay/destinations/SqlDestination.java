package dev.loadbay.destinations;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.Storage;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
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
    private final Tables tables;
    private final Loads loads;
    private @Nullable Watchdog overQuery;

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
        tables = new Tables(database, ledger);
        loads = new Loads(database, ledger, job);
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
    public Optional<String> publicationOfRecords() {
        return catalog.publicationOfRecords();
    }

    @Override
    public Map<TableName, Long> tables() {
        Map<TableName, Long> counts = new LinkedHashMap<>();
        outline().tables().forEach(name -> counts.put(name, tables.rowCount(name)));
        return counts;
    }

    @Override
    public Outline outline() {
        return new Outline(
                catalog.schemas().stream()
                        .filter(schema -> !Catalog.isOwnSchema(schema))
                        .toList(),
                catalog.tables().stream().filter(name -> !Catalog.isOwn(name)).toList());
    }

    @Override
    public List<TableColumn> columns(TableName name) {
        return catalog.columns(name);
    }

    @Override
    public Optional<Table> describe(TableName name) {
        return tables.describe(name);
    }

    @Override
    public List<LedgerEntry> liveImports(Table table, long fileSize, Supplier<String> sha256) {
        return ledger.live(table.name(), fileSize);
    }

    @Override
    public boolean isGone(LedgerEntry entry, Table table) {
        return tables.isGone(entry, table);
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
        return loads.start(plan, stamp);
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
        List<String> leaving = Removal.conditions(database, ledger, plan, false);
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
            return Optional.of(
                    catalog.publicationOfRecords().isPresent()
                            ? "Loadbay keeps no ledger where it would be published"
                            : "this user may not create Loadbay's ledger in the database");
        }
        if (!catalog.allowsRecordsFor(plan.target().name())) {
            return Optional.of("this user may not create tables beside it for the undo data");
        }
        if (table != null && table.rowCount() == Table.UNCOUNTED) {
            return Optional.of("this user may not read the table");
        }
        if (UndoPlan.of(database, plan).finder() == UndoData.Finder.NONE) {
            return Optional.of(
                    "the table has other rows, and neither an _import_id column nor a key that tells the new ones");
        }
        return committedId != null
                        && table != null
                        && ledger.undoData(committedId).finder() == UndoData.Finder.NONE
                ? Optional.of("its rows are not found by their keys, which a trigger may have changed")
                : Optional.empty();
    }

    @Override
    public List<String> bookkeeping(ImportPlan plan) {
        Stream<String> kept = UndoPlan.of(database, plan).tables(plan).stream()
                .map(kind -> "create table " + kind.of("ID", plan.target().name(), catalog) + " for undo data");
        return Stream.concat(
                        keepsRecords() && !ledger.exists()
                                ? Stream.of("create table " + ledger.name() + " for Loadbay's ledger")
                                : Stream.empty(),
                        kept)
                .toList();
    }

    @Override
    public Undone undo(TableName name, List<String> ids) {
        takeTurn(name);
        try (Watchdog _ = new Watchdog(database, job)) {
            return new UndoSeries(database, ledger, ids).run();
        }
    }

    @Override
    public void drop(TableName name) {
        takeTurn(name);
        boolean recorded = keepsRecords() && ledger.exists();
        definitions.inTransaction(() -> {
            new Removal(database, name).checkUnreferenced("TRUE");
            database.dropTable(name);
            if (recorded) {
                ledger.forget(name);
            }
        });
        if (recorded) {
            definitions.purge(name);
        }
    }

    @Override
    public List<String> undoDataHolding(TableName name, Predicate<String> chosen) {
        return new UndoErasure(database, ledger, name).holders(chosen);
    }

    @Override
    public void eraseUndoData(TableName name, Predicate<String> chosen) {
        takeTurn(name);
        new UndoErasure(database, ledger, name).erase(chosen);
    }

    @Override
    public Source read(Table table) {
        return database.select(table.name(), table.columns(), "TRUE", table.rowCount());
    }

    @Override
    public Source read(Table table, Window window) {
        String sortedBy = window.sortedBy();
        List<String> order = new ArrayList<>();
        if (sortedBy != null) {
            order.add("t." + Sql.quote(sortedBy) + (window.descending() ? " DESC" : ""));
            // Rows that tie must not change places from one window to the next.
            table.sureKeys().stream().limit(1).forEach(key -> order.add(Sql.quote("t.", key)));
        }
        String rest = (order.isEmpty() ? "" : " ORDER BY " + String.join(", ", order)) + " LIMIT " + window.limit()
                + " OFFSET " + window.offset();
        return database.select(table.name(), table.columns(), "TRUE" + rest, window.limit());
    }

    @Override
    public Source query(String query) {
        overQuery = new Watchdog(database, job);
        return database.query(query);
    }

    @Override
    public void close() {
        if (overQuery != null) {
            overQuery.close();
        }
        database.close();
    }
}
