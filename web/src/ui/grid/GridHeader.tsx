import type { VirtualItem } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp } from "lucide-react";
import { useRef } from "react";
import { classes } from "../classes";
import styles from "./DataGrid.module.css";
import { cellId, EDGE, type GridColumn, type GridSort } from "./model";

interface GridHeaderProps {
  grid: string;
  columns: readonly GridColumn[];
  shown: VirtualItem[];
  gutterTitle: string;
  activeColumn: number | undefined;
  sort: GridSort | undefined;
  onClick: ((column: number) => void) | undefined;
  onResize: (column: number, width: number) => void;
}

export function GridHeader({
  grid,
  columns,
  shown,
  gutterTitle,
  activeColumn,
  sort,
  onClick,
  onResize,
}: GridHeaderProps) {
  return (
    <div role="row" aria-rowindex={1} className={styles.header}>
      <div
        role="columnheader"
        id={cellId(grid, { row: EDGE, column: EDGE })}
        aria-colindex={1}
        className={classes(styles.gutter, activeColumn === EDGE && styles.active)}
      >
        {gutterTitle}
      </div>
      {shown.map(({ index, start, size }) => {
        const column = columns[index];
        if (!column) return null;
        const order = sort?.column !== index ? undefined : sort.descending ? "descending" : "ascending";
        return (
          <div
            key={index}
            role="columnheader"
            id={cellId(grid, { row: EDGE, column: index })}
            aria-colindex={index + 2}
            aria-sort={order}
            className={classes(
              styles.cell,
              !column.header && column.align === "right" && styles.right,
              onClick && styles.sortable,
              activeColumn === index && styles.active,
            )}
            style={{ left: start, width: size }}
            onClick={() => onClick?.(index)}
          >
            {column.header ?? <Title {...column} />}
            {order && (order === "ascending" ? <ArrowUp aria-hidden /> : <ArrowDown aria-hidden />)}
            <ResizeHandle width={size} onResize={(width) => onResize(index, width)} />
          </div>
        );
      })}
    </div>
  );
}

function Title({ title, note }: GridColumn) {
  return (
    <span className="truncate" title={note ? `${title} (${note})` : title}>
      {title || <span className={styles.absent}>no name</span>}
      {note && <small> {note}</small>}
    </span>
  );
}

function ResizeHandle({ width, onResize }: { width: number; onResize: (width: number) => void }) {
  const leftEdge = useRef(0);
  return (
    <span
      className={styles.handle}
      onClick={(event) => event.stopPropagation()}
      onPointerDown={(event) => {
        leftEdge.current = event.clientX - width;
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => {
        if (event.currentTarget.hasPointerCapture(event.pointerId)) onResize(event.clientX - leftEdge.current);
      }}
    />
  );
}
