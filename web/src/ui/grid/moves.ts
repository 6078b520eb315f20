import type { KeyboardEvent } from "react";
import type { Place } from "./model";

/** Where a key moves the active cell, between the corners `first` and `last`. Other keys give nothing. */
export function moved(
  event: KeyboardEvent,
  from: Place,
  first: Place,
  last: Place,
  pageRows: number,
): Place | undefined {
  const far = event.ctrlKey || event.metaKey;
  const step = far ? Infinity : 1;
  const moves: Record<string, [rows: number, columns: number]> = {
    ArrowUp: [-step, 0],
    ArrowDown: [step, 0],
    ArrowLeft: [0, -step],
    ArrowRight: [0, step],
    PageUp: [-pageRows, 0],
    PageDown: [pageRows, 0],
    Home: [far ? -Infinity : 0, -Infinity],
    End: [far ? Infinity : 0, Infinity],
  };
  const move = event.altKey ? undefined : moves[event.key];
  return move && within({ row: from.row + move[0], column: from.column + move[1] }, first, last);
}

export function within({ row, column }: Place, first: Place, last: Place): Place {
  return {
    row: Math.max(first.row, Math.min(last.row, row)),
    column: Math.max(first.column, Math.min(last.column, column)),
  };
}
