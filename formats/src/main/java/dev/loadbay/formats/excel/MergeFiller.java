package dev.loadbay.formats.excel;

import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Repeats the value of each merged area in the rows that it covers. It is shown a sheet's rows once, in order. */
final class MergeFiller {
    /** An area and the value of its first cell. */
    record Merged(Area area, CellKind kind, String text) {}

    private final List<Area> areas;
    private final Map<Integer, Merged> openByColumn = new TreeMap<>();
    private int next;

    MergeFiller(List<Area> areas) {
        this.areas =
                areas.stream().sorted(Comparator.comparingInt(Area::firstRow)).toList();
    }

    /** Returns the first area whose value it put into this row, or null. */
    @Nullable
    Merged fill(SheetRow row) {
        Merged first = openByColumn.isEmpty() ? null : repeatInto(row);
        for (; next < areas.size() && areas.get(next).firstRow() <= row.number(); next++) {
            Area area = areas.get(next);
            String text = row.text(area.firstColumn());
            if (area.firstRow() == row.number() && text != null) {
                openByColumn.put(area.firstColumn(), new Merged(area, Cells.kind(row.span(area.firstColumn())), text));
            }
        }
        return first;
    }

    private @Nullable Merged repeatInto(SheetRow row) {
        openByColumn.values().removeIf(merged -> merged.area().lastRow() < row.number());
        Merged first = null;
        for (Merged merged : openByColumn.values()) {
            if (row.span(merged.area().firstColumn()) == Cells.NULL) {
                row.put(merged.area().firstColumn(), merged.kind(), merged.text());
                first = first == null ? merged : first;
            }
        }
        return first;
    }
}
