import { useState } from "react";
import type { GridContent } from "./model";

const SAMPLED_ROWS = 60;
const NARROWEST = 64;
const WIDEST = 340;
const PADDING = 24;
/** Room for the sort arrow. */
const HEADER_EXTRA = 18;

const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text: string, weight: number): number {
  if (!ruler) return text.length * 8;
  ruler.font = `${weight} 13px "Inter Variable", system-ui, sans-serif`;
  return ruler.measureText(text.slice(0, 80).replace(/[\d-]/g, "0")).width * 1.04;
}

function measure<Row>({ columns, row, rowCount, value }: GridContent<Row>): number[] {
  const rows = Array.from({ length: Math.min(rowCount, SAMPLED_ROWS) }, (_, index) => row(index));
  return columns.map(({ title, note = "", width }, column) => {
    if (width) return width;
    const longest = rows
      .map((sampled) => (sampled === undefined ? "" : (value(sampled, column) ?? "NULL")))
      .sort((a, b) => b.length - a.length)
      .slice(0, 3);
    const header = textWidth(title, 600) + textWidth(note, 400) * 0.85 + HEADER_EXTRA;
    const content = Math.max(header, ...longest.map((text) => textWidth(text, 400)));
    return Math.round(Math.min(WIDEST, Math.max(NARROWEST, content + PADDING)));
  });
}

/** Widths that fit the first rows. They hold still until the columns change, or the user resizes one. */
export function useColumnWidths<Row>(content: GridContent<Row>) {
  const signature = JSON.stringify(content.columns.map(({ title, note, width }) => [title, note, width]));
  const hasRows = content.rowCount > 0 && content.row(0) !== undefined;
  const fresh = () => ({ signature, hasRows, widths: measure(content) });
  const [state, setState] = useState(fresh);
  const current = state.signature !== signature || (hasRows && !state.hasRows) ? fresh() : state;
  if (current !== state) setState(current);
  return {
    widths: current.widths,
    resize: (column: number, width: number) =>
      setState((old) => ({ ...old, widths: old.widths.with(column, Math.max(NARROWEST, Math.round(width))) })),
  };
}
