package dev.loadbay.destinations;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Rows;
import dev.loadbay.core.convert.ColumnConverter;
import dev.loadbay.core.convert.Notation;
import dev.loadbay.core.convert.NullRules;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Scan;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.Provenance;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.Classifier;
import dev.loadbay.destinations.UndoData.Finder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Takes one import back, inside a transaction. It first proves that the import's rows are as they were loaded. */
final class Undo {
    private final Database database;
    private final Sql sql;
    private final Ledger ledger;
    private final LedgerEntry entry;
    private final Table table;
    private final UndoData data;
    private final String from;
    private final String mine;
    private final Object[] parameters;

    Undo(Database database, Ledger ledger, LedgerEntry entry, Table table) {
        this.database = database;
        this.ledger = ledger;
        this.entry = entry;
        this.table = table;
        sql = database.sql();
        data = ledger.undoData(entry.id())
                .orElseThrow(() -> refusal("the time for which its undo data is kept has passed"));
        from = database.qualified(table.name()) + " AS t";
        parameters = data.finder() == Finder.IMPORT_ID ? new Object[] {entry.id()} : new Object[0];
        mine = switch (data.finder()) {
            case IMPORT_ID -> "t." + Provenance.IMPORT_ID + " = ?";
            case WHOLE_TABLE -> "TRUE";
            case KEYS ->
                data.key().stream()
                        .map(column -> "k." + Sql.quote(column) + " = t." + Sql.quote(column))
                        .collect(joining(
                                " AND ",
                                "EXISTS (SELECT 1 FROM " + database.qualified(UndoData.keys(entry.id()))
                                        + " AS k WHERE ",
                                ")"));
            case NONE ->
                throw refusal(
                        "the table has neither a key nor an _import_id column by which to tell its rows from the others");
        };
    }

    static Refusal refusal(String id, String reason) {
        return new Refusal(
                Code.CANNOT_UNDO, "Import " + id + " cannot be undone: " + reason + ". Nothing was changed.");
    }

    private Refusal refusal(String reason) {
        return refusal(entry.id(), reason);
    }

    Destination.Undone run() {
        verify();
        List<UndoData> others = ledger.others(table.name(), entry.id());
        ledger.markUndone(entry.id());
        long removed = entry.rows().inserted();
        if (data.createdTable() && others.isEmpty() && table.rowCount() == removed) {
            sql.execute("DROP TABLE " + database.qualified(table.name()));
            return new Destination.Undone(removed, 0, true, List.of());
        }
        // The table's definition changes before its rows do, because DuckDB cannot commit the other order.
        List<String> dropped = data.addedColumns().stream()
                .filter(column ->
                        others.stream().noneMatch(other -> other.types().containsKey(column)))
                .filter(column -> noOtherRow(Sql.quote(column) + " IS NOT NULL"))
                .toList();
        dropped.forEach(column ->
                sql.execute("ALTER TABLE " + database.qualified(table.name()) + " DROP COLUMN " + Sql.quote(column)));
        data.formerTypes().forEach((column, former) -> narrow(column, former, others));
        sql.execute("DELETE FROM " + from + " WHERE " + mine, parameters);
        return new Destination.Undone(removed, data.replacedRows() ? restore() : 0, false, dropped);
    }

    private void verify() {
        for (String column : data.types().keySet()) {
            if (table.column(column).isEmpty()) {
                throw refusal("its column " + column + " has been dropped or renamed since");
            }
        }
        long found = count(mine);
        if (found != entry.rows().inserted()) {
            throw refusal("the rows have changed since. It added "
                    + Words.count(entry.rows().inserted(), "row") + ", and "
                    + (data.finder() == Finder.WHOLE_TABLE ? "the table now has " : "of those the table now has ")
                    + Words.number(found));
        }
        String filledSince = table.dataColumns().stream()
                .filter(column -> column.filling() == TableColumn.Filling.NULL
                        && !data.types().containsKey(column.name()))
                .map(column -> " OR " + Sql.quote(column.name()) + " IS NOT NULL")
                .collect(joining());
        if (count(mine + " AND (FALSE" + filledSince + ")") > 0 || !checksumHolds(found)) {
            throw refusal("some of its rows have been changed since");
        }
    }

    /** Reads the rows back as the types that they were loaded as, so that a later widening makes no difference. */
    private boolean checksumHolds(long rowCount) {
        List<DataType> types =
                data.types().values().stream().map(database::type).toList();
        NullRules noRules = new NullRules(Options.NONE);
        Classifier classifier = new Classifier();
        RowChecksum sums = new RowChecksum();
        long sum = 0;
        try (Source source =
                        database.select(table.name(), List.copyOf(data.types().keySet()), mine, rowCount, parameters);
                Scan scan = source.scan()) {
            List<ColumnConverter> converters = IntStream.range(0, types.size())
                    .mapToObj(i -> new ColumnConverter(
                            source.layout().columns().get(i), types.get(i), Notation.PLAIN, true, noRules, classifier))
                    .toList();
            Scan.Reader reader = scan.newReader();
            for (Batch batch; (batch = reader.next()) != null; ) {
                List<Column> columns = new ArrayList<>();
                for (int i = 0; i < types.size(); i++) {
                    columns.add(converters.get(i).convert(batch.columns().get(i), batch.lines(), batch.rowCount()));
                    if (converters.get(i).misfits().count() > 0) {
                        return false;
                    }
                }
                sum += sums.of(new Rows(batch.rowCount(), columns));
            }
        } catch (IOException failure) {
            throw Refusal.of(failure);
        }
        return sum == data.checksum();
    }

    /** Gives a column its former type back, unless another import or another row needs the present one. */
    private void narrow(String column, String former, List<UndoData> others) {
        String current = table.column(column).orElseThrow().sqlType();
        boolean needed = !current.equals(data.types().get(column))
                || others.stream()
                        .anyMatch(other -> current.equals(other.types().get(column)));
        if (!needed && noOtherRow(database.losesValue(column, current, former))) {
            sql.execute(database.changeType(table.name(), column, former, true));
        }
    }

    private long restore() {
        TableName former = UndoData.formerRows(entry.id());
        String columns = database.columns(former).stream()
                .map(TableColumn::name)
                .filter(name -> table.column(name)
                        .map(column -> column.filling() != TableColumn.Filling.GENERATED)
                        .orElse(true))
                .map(Sql::quote)
                .collect(joining(", "));
        return sql.execute("INSERT INTO " + database.qualified(table.name()) + " (" + columns + ") SELECT " + columns
                + " FROM " + database.qualified(former));
    }

    private boolean noOtherRow(String condition) {
        return count("(" + mine + ") IS NOT TRUE AND " + condition) == 0;
    }

    private long count(String condition) {
        return sql.number("SELECT count(*) FROM " + from + " WHERE " + condition, parameters);
    }
}
