package dev.loadbay.core.pipeline;

import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Rows;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.value.ValueWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rows that a run shows: the first that are stored, and the first that have a fault. */
public final class Sample {
    /**
     * A row that is shown.
     *
     * @param cells after conversion, in the plan's order, with NULL in bad cells; empty if the row did not fit the columns
     * @param rejects what is wrong with it
     */
    public record Row(long line, List<@Nullable String> cells, List<Reject> rejects) {}

    public static final Sample NONE = new Sample(0);

    private final int size;
    private final List<Row> stored = new ArrayList<>();
    private final List<Row> failing = new ArrayList<>();
    private volatile int roomForFailing;

    Sample(int size) {
        this.size = size;
        roomForFailing = size;
    }

    /** A converted row as text. */
    public static List<@Nullable String> cells(ImportPlan plan, List<Column> converted, int row) {
        List<@Nullable String> cells = new ArrayList<>();
        for (int i = 0; i < converted.size(); i++) {
            cells.add(ValueWriter.text(plan.columns().get(i).type(), converted.get(i), row));
        }
        return cells;
    }

    /** Workers ask this before their batch's turn, so it may be more than is still needed by then. */
    int roomForFailing() {
        return roomForFailing;
    }

    void add(ImportPlan plan, BatchConverter.Converted batch) {
        Rows rows = batch.rows();
        for (int row = 0; row < rows.count() && stored.size() < size; row++) {
            stored.add(new Row(rows.lines()[row], cells(plan, rows.columns(), row), List.of()));
        }
        failing.addAll(batch.failing()
                .subList(0, Math.min(roomForFailing, batch.failing().size())));
        roomForFailing = size - failing.size();
    }

    /** The values of the first rows that are stored. */
    public List<List<@Nullable String>> values() {
        return stored.stream().map(Row::cells).toList();
    }

    public List<Row> failing() {
        return failing;
    }

    /** The file's first rows, good and bad. */
    public List<Row> first() {
        Map<Long, Row> byLine = new TreeMap<>();
        stored.forEach(row -> byLine.put(row.line(), row));
        failing.forEach(row -> byLine.put(row.line(), row));
        return byLine.values().stream().limit(size).toList();
    }
}
