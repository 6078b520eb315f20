import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useEffectEvent, useId, useLayoutEffect, useState } from "react";
import type { CSSProperties, KeyboardEvent, MouseEvent, ReactNode } from "react";
import { classes } from "../classes";
import { count } from "../format";
import { openDialog } from "../openDialog";
import { copyText } from "../toast";
import { CellEditor } from "./CellEditor";
import styles from "./DataGrid.module.css";
import { GridHeader } from "./GridHeader";
import { GridRow } from "./GridRow";
import { cellId, EDGE, ROW_HEIGHT, type GridContent, type GridSort, type Place } from "./model";
import { moved, within } from "./moves";
import { useColumnWidths } from "./useColumnWidths";
import { useRowWindow } from "./useRowWindow";
import { ValueDialog } from "./ValueDialog";

interface DataGridProps<Row> extends GridContent<Row> {
  label: string;
  headerHeight?: number;
  /** Where the cursor starts. */
  firstColumn?: number;
  gutterTitle?: string;
  gutterWidth?: number;
  /** Shown under the header when there are no rows. */
  empty?: ReactNode;
  /** Dims rows that are about to be replaced. */
  busy?: boolean;
  sort?: GridSort;
  /** Makes a click on a header sort up, then down, then not at all. */
  onSort?: (sort: GridSort | undefined) => void;
  /** Told which rows are drawn, both ends included. */
  onRange?: (first: number, last: number) => void;
  /** Told when the user moves to a row. */
  onSelect?: (row: Row, column: number) => void;
  /** Takes over Enter and a double click on a cell that is not editable, by giving true. */
  onOpen?: (row: Row, column: number) => boolean;
  className?: string;
}

/**
 * Fills its flex parent, and draws only the cells in view. Arrows move, Ctrl+C copies, Space shows the whole value,
 * Enter or a click edits, and Alt+Shift+arrows resize the column.
 */
export function DataGrid<Row>(props: DataGridProps<Row>) {
  const { columns, rowCount, editing, sort, onSort, headerHeight = ROW_HEIGHT + 2 } = props;
  const gutterWidth = props.gutterWidth ?? Math.max(48, count(rowCount).length * 8 + 20);
  const grid = useId();
  const [scroller, setScroller] = useState<HTMLDivElement | null>(null);
  const [chosen, setChosen] = useState<Place>({ row: 0, column: props.firstColumn ?? 0 });
  const [isEditing, setEditing] = useState(false);

  const rows = useRowWindow(scroller, rowCount, headerHeight);
  const { widths, resize } = useColumnWidths(props);
  const across = useVirtualizer({
    horizontal: true,
    count: columns.length,
    getScrollElement: () => scroller,
    estimateSize: (column) => widths[column] ?? 0,
    paddingStart: gutterWidth,

    overscan: 2,
  });
  useLayoutEffect(() => across.measure(), [across, widths]);
  const shown = across.getVirtualItems();

  const tellRange = useEffectEvent((first: number, last: number) => props.onRange?.(first, last));
  useEffect(() => tellRange(rows.first, rows.last), [rows.first, rows.last]);

  const first = { row: onSort ? EDGE : 0, column: props.gutterAction ? EDGE : 0 };
  const last = { row: rowCount - 1, column: columns.length - 1 };
  const active = within(chosen, first, last);
  const activeRow = active.row === EDGE || rowCount === 0 ? undefined : props.row(active.row);
  const isEditable = activeRow !== undefined && active.column !== EDGE && editing?.isEditable(activeRow, active.column);
  const isActiveDrawn =
    (active.row === EDGE || (active.row >= rows.first && active.row <= rows.last)) &&
    (active.column === EDGE || shown.some(({ index }) => index === active.column));
  if (isEditing && !isActiveDrawn) setEditing(false);

  function select(place: Place) {
    setChosen(place);
    const row = place.row === EDGE ? undefined : props.row(place.row);
    if (row !== undefined) props.onSelect?.(row, place.column);
  }

  function revealColumn(column: number) {
    const { start = 0, end = 0 } = across.measurementsCache[column] ?? {};
    scroller?.scrollTo({
      left: Math.min(start - gutterWidth, Math.max(scroller.scrollLeft, end - scroller.clientWidth)),
    });
  }

  function sortBy(column: number) {
    if (sort?.column !== column) onSort?.({ column, descending: false });
    else onSort?.(sort.descending ? undefined : { column, descending: true });
  }

  function showWhole(row: Row) {
    const value = props.value(row, active.column);
    const [title, hint] = [columns[active.column]?.title ?? "", props.cellHint?.(row, active.column)];
    if (value !== undefined) openDialog((close) => <ValueDialog {...{ title, value, hint }} onClose={close} />);
  }

  function open({ onlyToRead }: { onlyToRead: boolean }) {
    if (active.row === EDGE && active.column !== EDGE) sortBy(active.column);
    if (activeRow === undefined) return;
    if (active.column === EDGE) props.gutterAction?.run(activeRow, active.row);
    else if (onlyToRead) showWhole(activeRow);
    else if (isEditable) setEditing(true);
    else if (!props.onOpen?.(activeRow, active.column)) showWhole(activeRow);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.target !== scroller) return;
    const place = moved(event, active, first, last, rows.pageRows);
    const isCell = activeRow !== undefined && active.column !== EDGE;
    if (place) {
      select(place);
      if (place.row !== EDGE) rows.reveal(place.row);
      revealColumn(Math.max(0, place.column));
    } else if (event.key === "Enter" || event.key === "F2" || event.key === " ") {
      open({ onlyToRead: event.key === " " });
    } else if (isCell && event.key === "c" && (event.ctrlKey || event.metaKey)) {
      copyText(props.value(activeRow, active.column) ?? "");
    } else if (isCell && event.key === "Delete" && isEditable) {
      editing?.save(activeRow, active.column, null);
    } else if (active.column !== EDGE && event.altKey && event.shiftKey && /^Arrow(Left|Right)$/.test(event.key)) {
      resize(active.column, (widths[active.column] ?? 0) + (event.key === "ArrowLeft" ? -40 : 40));
    } else return;
    event.preventDefault();
  }

  const editor = isEditing && activeRow !== undefined && (
    <CellEditor
      label={`New value for ${columns[active.column]?.title ?? ""}`}
      value={props.value(activeRow, active.column)}
      onSave={(value) => editing?.save(activeRow, active.column, value)}
      onClose={() => {
        setEditing(false);
        if (scroller?.contains(document.activeElement)) scroller.focus();
      }}
    />
  );

  return (
    <div className={classes(styles.frame, props.className)}>
      <div
        ref={setScroller}
        role="grid"
        tabIndex={0}
        aria-label={props.label}
        aria-rowcount={rowCount + 1}
        aria-colcount={columns.length + 1}
        aria-busy={props.busy}
        aria-readonly={!editing}
        aria-activedescendant={isActiveDrawn ? cellId(grid, active) : undefined}
        className={styles.grid}
        style={
          {
            "--width": `${across.getTotalSize()}px`,
            "--gutter": `${gutterWidth}px`,
            "--header": `${headerHeight}px`,
          } as CSSProperties
        }
        onScroll={rows.onScroll}
        onScrollEnd={rows.onScrollEnd}
        onKeyDown={onKeyDown}
      >
        <GridHeader
          {...{ grid, columns, shown, sort }}
          gutterTitle={props.gutterTitle ?? "Row"}
          activeColumn={active.row === EDGE ? active.column : undefined}
          onClick={onSort && sortBy}
          onResize={resize}
        />
        <div
          role="rowgroup"
          className={styles.rows}
          style={{ height: rows.height }}
          onMouseDown={(event) => {
            const place = placeOf(event);
            if (!place) return;
            // Takes the focus first, so that an open editor saves into its own cell.
            scroller?.focus();
            select(place);
          }}
          onClick={(event) => {
            if (placeOf(event) && isEditable) setEditing(true);
          }}
          onDoubleClick={(event) => {
            if (placeOf(event)) open({ onlyToRead: false });
          }}
        >
          {Array.from({ length: Math.max(0, rows.last - rows.first + 1) }, (_, offset) => {
            const index = rows.first + offset;
            return (
              <GridRow
                key={index}
                {...{ grid, index, shown }}
                content={props}
                top={rows.topOf(index)}
                activeColumn={index === active.row ? active.column : undefined}
                editor={index === active.row && editor}
              />
            );
          })}
        </div>
      </div>
      {rowCount === 0 && props.empty && (
        <div className={styles.empty} style={{ top: headerHeight }}>
          {props.empty}
        </div>
      )}
    </div>
  );
}

/** The cell under the pointer, unless the pointer is on a control in it. */
function placeOf({ target }: MouseEvent): Place | undefined {
  if (!(target instanceof Element) || target.closest("button, a, input, textarea")) return undefined;
  const { column } = target.closest<HTMLElement>("[data-column]")?.dataset ?? {};
  const { row } = target.closest<HTMLElement>("[data-row]")?.dataset ?? {};
  return row && column ? { row: Number(row), column: Number(column) } : undefined;
}
