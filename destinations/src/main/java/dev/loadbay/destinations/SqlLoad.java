package dev.loadbay.destinations;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.load.RowCounts;
import dev.loadbay.core.load.Stamp;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.table.Provenance;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import dev.loadbay.destinations.UndoData.Finder;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One import as one transaction: the table's changes, its rows, what undo needs, and the ledger's entry. */
final class SqlLoad implements Load {
    private final Database database;
    private final Sql sql;
    private final Ledger ledger;
    private final ImportPlan plan;
    private final Stamp stamp;
    private final @Nullable Table stored;
    private final String table;
    private final Finder finder;
    private final @Nullable TableName staging;
    private final Database.BulkInsert insert;
    private long checksum;
    private boolean ended;

    SqlLoad(Database database, Ledger ledger, ImportPlan plan, Stamp stamp) {
        this.database = database;
        this.ledger = ledger;
        this.plan = plan;
        this.stamp = stamp;
        sql = database.sql();
        stored = plan.target().table();
        table = database.qualified(plan.target().name());
        finder = Finder.of(plan);
        sql.execute("BEGIN");
        try {
            prepareTable();
            // Rows go straight into the table, unless their keys must be kept as well.
            staging = finder == Finder.KEYS ? database.createStaging(plan.columns()) : null;
            insert = database.insert(requireNonNullElse(staging, plan.target().name()), plan.columns(), provenance());
        } catch (RuntimeException failure) {
            sql.rollBack();
            throw failure;
        }
    }

    private void prepareTable() {
        TableName name = plan.target().name();
        if (ledger.prepare()) {
            if (stored == null) {
                ledger.forget(name);
            }
            ledger.purge();
        }
        if (stored == null) {
            Stream<String> own =
                    provenance().keySet().stream().map(column -> definition(column, Provenance.typeOf(column)));
            sql.execute(database.createSchema(name.schema()));
            sql.execute(Stream.concat(
                            plan.columns().stream().map(column -> definition(column.name(), column.type())), own)
                    .collect(joining(", ", "CREATE TABLE " + table + " (", ")")));
            return;
        }
        if (plan.replaces()) {
            sql.execute("CREATE TABLE " + database.qualified(UndoData.formerRows(stamp.id())) + " AS SELECT * FROM "
                    + table);
        }
        for (ColumnPlan column : plan.columns()) {
            if (column.isNew()) {
                sql.execute("ALTER TABLE " + table + " ADD COLUMN " + definition(column.name(), column.type()));
            } else if (column.changesType()) {
                sql.execute(database.changeType(name, column.name(), database.typeName(column.type()), false));
            }
        }
        if (plan.replaces()) {
            sql.execute("DELETE FROM " + table);
        }
    }

    private String definition(String column, DataType type) {
        return Sql.quote(column) + " " + database.typeName(type);
    }

    private Map<String, Object> provenance() {
        Map<String, Object> values = new LinkedHashMap<>();
        if (plan.memory().provenance()) {
            values.put(Provenance.SOURCE_FILE, stamp.fileName());
            values.put(Provenance.LOADED_AT, stamp.startedAt().atOffset(ZoneOffset.UTC));
            values.put(Provenance.IMPORT_ID, stamp.id());
        }
        return values;
    }

    @Override
    public Writer newWriter() {
        Writer writer = insert.newWriter();
        RowChecksum sums = new RowChecksum();
        return rows -> {
            long sum = sums.of(rows);
            Encoded encoded = writer.encode(rows);
            return () -> {
                checksum += sum;
                encoded.write();
            };
        };
    }

    @Override
    public void commit(RowCounts counts) {
        long inserted = insert.finish();
        if (staging != null) {
            inserted = publish(database.qualified(staging));
        }
        if (inserted != counts.inserted()) {
            throw new Refusal(
                    Code.DATABASE,
                    "The database took " + Words.number(inserted) + " of " + Words.count(counts.inserted(), "row")
                            + ", so nothing is written.");
        }
        ledger.add(stamp, plan, counts, undoData());
        sql.execute("COMMIT");
        ended = true;
    }

    private long publish(String staged) {
        String columns =
                plan.columns().stream().map(column -> Sql.quote(column.name())).collect(joining(", "));
        String key = requireNonNull(stored).key().stream().map(Sql::quote).collect(joining(", "));
        long inserted =
                sql.execute("INSERT INTO " + table + " (" + columns + ") SELECT " + columns + " FROM " + staged);
        sql.execute("CREATE TABLE " + database.qualified(UndoData.keys(stamp.id())) + " AS SELECT " + key + " FROM "
                + staged);
        return inserted;
    }

    private UndoData undoData() {
        Map<String, String> types = new LinkedHashMap<>();
        Map<String, String> formerTypes = new LinkedHashMap<>();
        for (ColumnPlan column : plan.columns()) {
            types.put(column.name(), database.typeName(column.type()));
            if (column.changesType()) {
                formerTypes.put(
                        column.name(),
                        requireNonNull(stored)
                                .column(column.name())
                                .orElseThrow()
                                .sqlType());
            }
        }
        List<String> added = plan.columns().stream()
                .filter(column -> stored != null && column.isNew())
                .map(ColumnPlan::name)
                .toList();
        return new UndoData(
                finder,
                types,
                checksum,
                stored == null ? List.of() : stored.key(),
                stored == null,
                stored != null && plan.replaces(),
                added,
                formerTypes);
    }

    @Override
    public void close() {
        insert.close();
        if (!ended) {
            ended = true;
            sql.rollBack();
        }
    }
}
