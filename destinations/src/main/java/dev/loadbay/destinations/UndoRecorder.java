package dev.loadbay.destinations;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Sql;
import dev.loadbay.core.batch.Rows;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.load.RowCounts;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.table.Provenance;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Keeps what an import's undo will need, in the import's own transaction. */
final class UndoRecorder implements AutoCloseable {
    private final Database database;
    private final ImportPlan plan;
    private final String id;
    private final UndoPlan undo;
    private final List<UndoData.Kept> tables;
    private final String table;
    private final KeySpool keys = new KeySpool();
    private String newRows = "FALSE";
    private String allColumns = "";

    UndoRecorder(Database database, ImportPlan plan, String id) {
        this.database = database;
        this.plan = plan;
        this.id = id;
        undo = UndoPlan.of(database, plan);
        tables = undo.tables(plan);
        table = database.qualified(plan.target().name());
    }

    private String kept(UndoData.Kept kind) {
        return database.qualified(keptTable(kind));
    }

    private TableName keptTable(UndoData.Kept kind) {
        return kind.of(id, plan.target().name(), database.catalog());
    }

    /** The table must have its new columns by now. */
    void createTables() {
        if (tables.isEmpty()) {
            return;
        }
        // A star would leave out MySQL's invisible columns.
        allColumns = Sql.quote(
                "t.",
                database.catalog().columns(plan.target().name()).stream()
                        .map(TableColumn::name)
                        .toList());
        for (UndoData.Kept kind : tables) {
            String columns = kind == UndoData.Kept.KEYS ? Sql.quote("t.", undo.key()) : allColumns;
            database.createAs(keptTable(kind), "SELECT " + columns + " FROM " + table + " AS t WHERE FALSE");
        }
        database.restrict(
                tables.stream().map(this::keptTable).toList(), plan.target().name());
    }

    /** Keeps the rows of {@code t} that a FROM clause finds, before they are updated or removed. */
    void keep(UndoData.Kept kind, String from) {
        if (tables.contains(kind)) {
            database.copyRows("INSERT INTO " + kept(kind) + " SELECT " + allColumns + " FROM " + from);
        }
    }

    private boolean keepsKeysOfFile() {
        return undo.finder() == UndoData.Finder.KEYS && !undo.databaseFillsKey();
    }

    /** Keeps the keys of the staged rows that a FROM clause finds, before they are inserted. */
    void keepKeys(Staging staging, String from) {
        if (keepsKeysOfFile()) {
            String values = undo.key().stream().map(staging::value).collect(joining(", "));
            database.sql().execute("INSERT INTO " + kept(UndoData.Kept.KEYS) + " SELECT " + values + " FROM " + from);
        }
    }

    /** Keeps the keys of rows that go straight into the table. */
    Load.Writer newKeyWriter() {
        int[] columns = undo.key().stream().mapToInt(plan.names()::indexOf).toArray();
        Load.Writer spool = keys.newWriter();
        return keepsKeysOfFile()
                ? rows -> spool.encode(new Rows(
                        rows.count(),
                        Arrays.stream(columns).mapToObj(rows.columns()::get).toList()))
                : Load.DISCARDING.newWriter();
    }

    /** Comes before a transaction's first insert. */
    void beforeRows() {
        if (undo.databaseFillsKey()) {
            newRows = database.rowsFromNowOn(requireNonNull(plan.target().table()), undo.key());
        }
    }

    /** Comes after a transaction's last insert. */
    void afterRows() throws IOException {
        List<Database.Field> fields = undo.key().stream()
                .map(name -> new Database.Field(name, typeOf(name)))
                .toList();
        if (undo.databaseFillsKey()) {
            Table stored = requireNonNull(plan.target().table());
            List<TableColumn> columns = undo.key().stream()
                    .map(name -> stored.column(name).orElseThrow())
                    .toList();
            ReadBack.of(
                    database,
                    stored.name(),
                    columns,
                    fields.stream().map(Database.Field::type).toList(),
                    newRows,
                    keys);
        }
        if (!keys.isEmpty()) {
            try (Database.BulkInsert insert =
                    database.insert(keptTable(UndoData.Kept.KEYS), fields, List.of(), false)) {
                keys.replay(insert.newWriter());
                insert.finish();
            }
            keys.clear();
        }
    }

    private DataType typeOf(String name) {
        int index = plan.names().indexOf(name);
        DataType type = index >= 0
                ? plan.columns().get(index).type()
                : requireNonNull(requireNonNull(plan.target().table())
                        .column(name)
                        .orElseThrow()
                        .type());
        return type instanceof DataType.Decimal roomy && roomy.isOversized()
                ? new DataType.Decimal(DataType.Decimal.MAX_PRECISION, 0)
                : type;
    }

    /** Whether the table will hold exactly the values that were sent, and no others. */
    private boolean storesVerbatim() {
        Table stored = plan.target().table();
        return (stored == null || !stored.constraints().hasTriggers())
                && !plan.keepsOnEmpty()
                && plan.columns().stream().noneMatch(column -> column.target().respells())
                && plan.unfilled().stream()
                        .allMatch(column -> column.filling() == TableColumn.Filling.NULL && !plan.updatesRows());
    }

    /** All but the checksum. */
    UndoData data() {
        Table stored = plan.target().table();
        Map<String, String> types = new LinkedHashMap<>();
        Map<String, String> formerTypes = new LinkedHashMap<>();
        for (ColumnPlan column : plan.columns()) {
            types.put(column.name(), StoredTypes.name(column.type()));
            if (column.changesType()) {
                formerTypes.put(
                        column.name(),
                        StoredTypes.name(requireNonNull(stored)
                                .column(column.name())
                                .orElseThrow()
                                .type()));
            }
        }
        if (!storesVerbatim()) {
            plan.unfilled().forEach(column -> types.put(column.name(), StoredTypes.name(column.type())));
        }
        // A trigger may set further columns, and so may a default, as with MySQL's ON UPDATE.
        List<String> updated = Stream.of(
                        Publisher.updatedColumns(plan).stream(),
                        plan.unfilled().stream()
                                .filter(column -> column.filling() == TableColumn.Filling.DEFAULT
                                        || (stored != null
                                                && stored.constraints().hasTriggers()
                                                && column.filling() == TableColumn.Filling.NULL))
                                .map(TableColumn::name)
                                .filter(name -> stored == null
                                        || stored.constraints().keys().stream()
                                                .noneMatch(key -> key.columns().contains(name))),
                        Provenance.COLUMNS.stream().filter(_ -> plan.memory().provenance()))
                .flatMap(names -> names)
                .filter(_ -> plan.updatesRows())
                .toList();
        List<String> added = plan.columns().stream()
                .filter(column -> stored != null && column.isNew())
                .map(ColumnPlan::name)
                .toList();
        return new UndoData(
                undo.finder(),
                types,
                null,
                undo.key(),
                updated,
                stored == null,
                tables.contains(UndoData.Kept.REMOVED),
                added,
                formerTypes);
    }

    /** {@code sent} is the checksum of the rows that were sent, if all of them were stored. */
    UndoData sealed(RowCounts counts, OptionalLong sent) {
        UndoData data = data();
        if (undo.finder() == UndoData.Finder.NONE) {
            return data;
        }
        OptionalLong sum = sent.isPresent() && storesVerbatim()
                ? sent
                : new ImportedRows(database, id, plan.target().name(), data, counts).checksum();
        return sum.isPresent() ? data.with(undo.finder(), sum.getAsLong()) : data.with(UndoData.Finder.NONE, null);
    }

    @Override
    public void close() throws IOException {
        keys.close();
    }
}
