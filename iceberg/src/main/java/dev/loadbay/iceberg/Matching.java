package dev.loadbay.iceberg;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Job;
import dev.loadbay.core.Sql;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.load.Findings;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.read.Scan;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.type.DataType;
import dev.loadbay.destinations.Rehearsal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * A file's rows, staged in DuckDB beside a view of the stored ones. There they are screened as in any SQL database, and
 * paired with the rows that they update. Only the data files whose statistics allow one of their keys are read.
 */
final class Matching implements AutoCloseable {
    private final ImportPlan plan;
    private final Workbench bench;
    private final Rehearsal staging;
    private @Nullable StoredRows stored;

    Matching(ImportPlan plan, Workbench bench, Job job) {
        this.plan = plan;
        this.bench = bench;
        staging = new Rehearsal(bench.database, plan, List.of(), job);
    }

    static boolean isNeeded(ImportPlan plan, @Nullable LakeTable table) {
        return !plan.key().isEmpty()
                || (table != null && !table.key().isEmpty() && plan.names().containsAll(table.key()));
    }

    Load.Writer newWriter() {
        return staging.newWriter();
    }

    /** For a table that is new. */
    Findings screen() {
        return staging.screen();
    }

    /** {@code schema} is the table's as it will be, and {@code retyped} is as {@link StoredRows#query} takes it. */
    Findings screen(LakeTable table, Rewrite rewrite, Schema schema, Map<Integer, Integer> retyped) throws IOException {
        staging.endRows();
        Expression mayMatch = Expressions.alwaysFalse();
        for (List<String> key : List.of(plan.key(), table.key())) {
            if (!key.isEmpty() && plan.names().containsAll(key)) {
                mayMatch = Expressions.or(mayMatch, withinStaged(key));
            }
        }
        stored = new StoredRows(bench, table, table.mayHold(rewrite.files(), mayMatch));
        bench.show(table.name, rewrite.staying(stored, fields(schema), retyped));
        return staging.screen();
    }

    List<NestedField> fields(Schema schema) {
        return plan.names().stream().map(schema.asStruct()::field).toList();
    }

    /** A condition that every stored row with the key of a staged one meets. */
    private Expression withinStaged(List<String> key) throws IOException {
        List<Expression> ranges = new ArrayList<>();
        for (ColumnPlan column : plan.columns()) {
            DataType type = column.type();
            boolean isOrdered = type == DataType.TEXT
                    || type.hasDate()
                    || type instanceof DataType.Whole
                    || type instanceof DataType.Decimal;
            if (!key.contains(column.name()) || column.changesType() || !isOrdered) {
                continue;
            }
            String name = Sql.quote(column.name());
            WrittenField field = WrittenField.of(ColumnTypes.field(0, column.name(), type));
            try (Scan scan = bench.select("min(" + name + "), max(" + name + ")", staging.rows())
                    .scan()) {
                List<Column> ends = requireNonNull(scan.newReader().next()).columns();
                Object least = field.value(ends.getFirst(), 0);
                Object greatest = field.value(ends.getLast(), 0);
                if (least == null || greatest == null) {
                    return Expressions.alwaysFalse();
                }
                ranges.add(Expressions.greaterThanOrEqual(column.name(), least));
                ranges.add(Expressions.lessThanOrEqual(column.name(), greatest));
            }
        }
        return ranges.stream().reduce(Expressions.alwaysTrue(), Expressions::and);
    }

    private String storedRows() {
        return bench.database.qualified(plan.target().name()) + " AS t";
    }

    /** Marks the files that hold matching keys, and says what their rows become. {@code fixed} are SQL values. */
    Rewrite.Update update(Rewrite rewrite, Map<String, String> fixed) {
        rewrite.touch(
                requireNonNull(stored), storedRows() + " SEMI JOIN " + staging.rows() + " ON " + staging.matches());
        Map<String, String> values = new HashMap<>(fixed);
        for (String name : plan.names()) {
            String column = Sql.quote(name);
            if (!plan.key().contains(name)) {
                values.put(name, plan.keepsOnEmpty() ? "coalesce(s." + column + ", t." + column + ")" : "s." + column);
            }
        }
        return new Rewrite.Update(staging.rows(), staging.matches(), Rehearsal.LINE + " IS NOT NULL", values);
    }

    /** The rows that are left to insert, in file order. */
    Source newRows() {
        if (!plan.updatesRows()) {
            return bench.select(Sql.quote("s.", plan.names()), staging.rows());
        }
        String unmatched = " ANTI JOIN " + storedRows() + " ON " + staging.matches();
        String columns = Sql.quote("s.", plan.names()) + ", " + Rehearsal.LINE + " AS " + StoredRows.POSITION;
        return bench.sorted("SELECT " + columns + " FROM " + staging.rows() + unmatched, StoredRows.POSITION);
    }

    @Override
    public void close() {
        staging.close();
    }
}
