import type { ReactNode } from "react";

export const ROW_HEIGHT = 28;

/** The header's row index and the gutter's column index. */
export const EDGE = -1;

export interface Place {
  row: number;
  column: number;
}

export interface GridColumn {
  title: string;
  /** Shown faintly after the title: usually the type. */
  note?: string;
  align?: "left" | "right";
  /** In place of the width that its content gives. */
  width?: number;
  /** In place of the title and the note, which still size the column. */
  header?: ReactNode;
}

export interface GridSort {
  column: number;
  descending: boolean;
}

/** What a grid shows. Columns and rows are counted from 0. */
export interface GridContent<Row> {
  columns: readonly GridColumn[];
  rowCount: number;
  /** Gives nothing for a row that is still on its way. */
  row: (index: number) => Row | undefined;
  /** Null is NULL, and undefined is a cell that the row does not have. */
  value: (row: Row, column: number) => string | null | undefined;
  /** In place of the value, where it gives something. */
  renderCell?: (row: Row, column: number) => ReactNode;
  /** In place of the row's number. */
  renderGutter?: (row: Row, index: number) => ReactNode;
  rowTone?: (row: Row, index: number) => "muted" | "header" | "bad" | "selected" | undefined;
  cellTone?: (row: Row, column: number) => "bad" | "fixed" | "muted" | undefined;
  /** Shown on hover and with the whole value: why a cell is bad, say. */
  cellHint?: (row: Row, column: number) => string | undefined;
  /** Makes the row numbers buttons. */
  gutterAction?: { label: (row: Row, index: number) => string; run: (row: Row, index: number) => void };
  editing?: {
    isEditable: (row: Row, column: number) => boolean;
    save: (row: Row, column: number, value: string | null) => void;
  };
}

export function alignmentOf(type: string): "left" | "right" {
  return /^(u?(tiny|small|medium|big|huge)?int(eger|\d+)?|decimal|numeric|double|float\d*|real)\b/i.test(type)
    ? "right"
    : "left";
}

export function cellId(grid: string, { row, column }: Place): string {
  return `${grid}-${row}-${column}`;
}
