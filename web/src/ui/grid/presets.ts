import type { ReactNode } from "react";
import type { GridColumn, GridContent } from "./model";

/** The columns and values of a table or a query's result, whose rows are lists of text. */
export function textGrid(
  headings: { name: string; type: string; numeric: boolean }[],
): Pick<GridContent<(string | null)[]>, "columns" | "value"> {
  return {
    columns: headings.map(({ name, type, numeric }) => ({
      title: name,
      note: type,
      align: numeric ? "right" : "left",
    })),
    value: (row, column) => row[column],
  };
}

export interface ListColumn<Row> extends GridColumn {
  /** Nothing, or the empty string, leaves the cell blank. */
  text: (row: Row) => string | undefined;
  render?: (row: Row) => ReactNode;
}

/** The columns and values of a list of records. A column that is `false` is left out. */
export function listGrid<Row>(
  wanted: (ListColumn<Row> | false)[],
): Pick<GridContent<Row>, "columns" | "value" | "renderCell"> {
  const columns = wanted.filter((column) => column !== false);
  return {
    columns,
    value: (row, column) => columns[column]?.text(row) || undefined,
    renderCell: (row, column) => columns[column]?.render?.(row),
  };
}
