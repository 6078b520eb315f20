import type { VirtualItem } from "@tanstack/react-virtual";
import { memo, type ReactNode } from "react";
import { classes } from "../classes";
import { count } from "../format";
import styles from "./DataGrid.module.css";
import { cellId, EDGE, type GridContent } from "./model";
import { Value } from "./Value";

const LONGEST_TOOLTIP = 600;
/** A text with more pixels than this for each character is taken to fit its cell. */
const WIDE_CHARACTER = 10;

interface GridRowProps<Row> {
  grid: string;
  content: GridContent<Row>;
  index: number;
  top: number;
  shown: VirtualItem[];
  activeColumn: number | undefined;
  /** Takes the active cell's place. */
  editor: ReactNode;
}

function PlainGridRow<Row>({ grid, content, index, top, shown, activeColumn, editor }: GridRowProps<Row>) {
  const row = content.row(index);
  const loaded = row !== undefined;
  const number = (loaded && content.renderGutter?.(row, index)) || count(index + 1);
  const action = loaded && content.gutterAction?.label(row, index);
  return (
    <div
      role="row"
      aria-rowindex={index + 2}
      aria-busy={!loaded || undefined}
      className={styles.row}
      data-row={index}
      data-tone={loaded ? content.rowTone?.(row, index) : undefined}
      style={{ top }}
    >
      <div
        role="rowheader"
        id={cellId(grid, { row: index, column: EDGE })}
        aria-colindex={1}
        className={classes(styles.gutter, activeColumn === EDGE && styles.active)}
      >
        {action ? (
          <button
            type="button"
            tabIndex={-1}
            aria-label={action}
            title={action}
            onClick={() => content.gutterAction?.run(row, index)}
          >
            {number}
          </button>
        ) : (
          number
        )}
      </div>
      {shown.map(({ index: column, start, size }) => {
        const active = activeColumn === column;
        const value = loaded ? content.value(row, column) : undefined;
        const cut = value && value.length * WIDE_CHARACTER > size ? value.slice(0, LONGEST_TOOLTIP) : undefined;
        const tone = loaded ? content.cellTone?.(row, column) : undefined;
        return (
          <div
            key={column}
            role="gridcell"
            id={cellId(grid, { row: index, column })}
            aria-colindex={column + 2}
            aria-invalid={tone === "bad" || undefined}
            className={classes(
              styles.cell,
              content.columns[column]?.align === "right" && styles.right,
              active && styles.active,
              loaded && content.editing?.isEditable(row, column) && styles.editable,
            )}
            data-column={column}
            data-tone={tone}
            style={{ left: start, width: size }}
            title={(loaded && content.cellHint?.(row, column)) || cut}
          >
            {(active && editor) || (loaded && (content.renderCell?.(row, column) ?? <Value value={value} />))}
          </div>
        );
      })}
    </div>
  );
}

/** Scrolling draws only the rows that come into view. */
export const GridRow = memo(PlainGridRow) as typeof PlainGridRow;
