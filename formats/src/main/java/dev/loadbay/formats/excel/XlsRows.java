package dev.loadbay.formats.excel;

import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of an xls sheet. They are streamed, unless their writer put the cells out of order. */
final class XlsRows implements RowReader {
    /** What one pass over the records shows. */
    private record Survey(Area area, boolean ordered, List<Area> merges) {}

    /** Opens one sheet, which it surveys the first time. */
    static final class Opener implements RowReader.Opener {
        private final XlsBook.Reading<XlsCells> cells;
        private final CellSpeller.Tables tables;
        private @Nullable Survey survey;

        Opener(XlsBook.Reading<XlsCells> cells, CellSpeller.Tables tables) {
            this.cells = cells;
            this.tables = tables;
        }

        @Override
        public RowReader open(SheetRow row) {
            return XlsBook.guarded(() -> {
                Survey known = survey == null ? survey(cells.run()) : survey;
                survey = known;
                XlsCells source = cells.run();
                Stream<XlsCells.Cell> all = Stream.iterate(source.next(), cell -> cell != null, _ -> source.next());
                Stream<XlsCells.Cell> inOrder =
                        known.ordered() ? all : all.sorted(Comparator.comparingInt(XlsCells.Cell::row));
                return new XlsRows(inOrder.iterator(), known, tables, row);
            });
        }

        private static Survey survey(XlsCells cells) {
            Area area = Area.EMPTY;
            boolean ordered = true;
            for (XlsCells.Cell cell; (cell = cells.next()) != null; ) {
                ordered &= cell.row() >= area.lastRow();
                area = area.with(cell.row(), cell.column(), cell.column());
            }
            return new Survey(area, ordered, cells.merges());
        }
    }

    private final Iterator<XlsCells.Cell> cells;
    private final Survey survey;
    private final SheetRow row;
    private final CellSpeller speller;
    private XlsCells.@Nullable Cell ahead;

    private XlsRows(Iterator<XlsCells.Cell> cells, Survey survey, CellSpeller.Tables tables, SheetRow row) {
        this.cells = cells;
        this.survey = survey;
        this.row = row;
        speller = new CellSpeller(tables, row);
        ahead = cells.hasNext() ? cells.next() : null;
    }

    @Override
    public boolean next() {
        return XlsBook.guarded(() -> {
            if (ahead == null) {
                return false;
            }
            row.start(ahead.row());
            while (ahead != null && ahead.row() == row.number()) {
                ahead.value().accept(speller);
                ahead = cells.hasNext() ? cells.next() : null;
            }
            return true;
        });
    }

    @Override
    public Area statedArea() {
        return survey.area();
    }

    @Override
    public List<Area> merges() {
        return survey.merges();
    }

    @Override
    public double progress() {
        return row.number() / (double) Math.max(1, survey.area().lastRow());
    }

    @Override
    public void close() {}
}
