interface OptionWords {
  /** The name of the option's control. */
  label: string;
  /** The words for each value of a choice, the default first. */
  values?: Record<string, string>;
}

const DATE_ORDERS = { dmy: "Day first", mdy: "Month first", ymd: "Year first" };
const DECIMAL_MARKS = { point: "Decimal point", comma: "Decimal comma" };

/** What the app calls each of the server's options. Controls and messages both take their words from here. */
export const optionWords = {
  format: { label: "Format" },
  encoding: { label: "Encoding" },
  delimiter: { label: "Separator" },
  quote: { label: "Quote" },
  escape: { label: "Quotes inside quotes", values: { double: "Written twice", backslash: "After a backslash" } },
  "separator-spaces": { label: "Spaces after a separator", values: { keep: "Part of the value", drop: "Ignored" } },
  header: { label: "Header row" },
  columns: { label: "Column names" },
  "short-rows": { label: "Short rows", values: { bad: "Count as bad", pad: "Fill with NULL" } },
  "skip-footer": { label: "Last rows to leave out" },
  sheet: { label: "Sheet" },
  "merged-cells": { label: "Merged cells", values: { repeat: "Repeat in every row", first: "Keep in the first row" } },
  "json-path": { label: "Path to the rows" },
  flatten: { label: "Turn nested objects into columns" },

  null: { label: "Words that mean NULL" },
  "empty-text": {
    label: "Empty text",
    values: { "as-written": "As written", null: "Always NULL", empty: "Always the empty string" },
  },
  "date-order": { label: "Date order", values: DATE_ORDERS },
  decimal: { label: "Decimal mark", values: DECIMAL_MARKS },
  "usual-date-order": { label: "Usual date order", values: DATE_ORDERS },
  "usual-decimal": { label: "Usual decimal mark", values: DECIMAL_MARKS },
  timezone: { label: "Time zone" },
  "to-zone": { label: "Store as clock time in" },
  type: { label: "Type" },
  "all-text": { label: "Keep every cell as text" },
  "keep-names": { label: "Keep headers as column names" },
  rename: { label: "Goes into" },
  "skip-column": { label: "Skip column" },
  trim: { label: "Trim spaces" },
  map: { label: "Map values" },
  "if-empty": { label: "Fill empty cells" },
  factor: { label: "Multiply by" },
  round: { label: "Round" },
  constant: { label: "Constant" },
  "permanent-constant": { label: "Constant for later files too" },
  "skip-rows": { label: "Leave out rows" },
  recipe: { label: "Recipe" },

  "bad-rows": {
    label: "Bad rows",
    values: { stop: "Stop the import", skip: "Keep as rejects", null: "Store NULL in bad cells" },
  },
  "max-rejects": { label: "Most rejects allowed" },

  match: {
    label: "Match columns",
    values: { name: "By name", exact: "By exact name", loose: "By similar name", order: "By position" },
  },
  "new-columns": { label: "New columns", values: { add: "Add to the table", skip: "Leave out" } },
  "type-change": {
    label: "When a type changes",
    values: {
      widen: "Widen the column",
      "new-column": "Add a second column",
      reject: "Count the cells as bad",
      ask: "Ask before widening",
    },
  },
  "no-provenance": { label: "Leave out the source columns" },
  "forget-recipe": { label: "Forget the table's recipe" },

  table: { label: "Table" },
  folder: { label: "Folder" },
  mode: {
    label: "Mode",
    values: {
      append: "Add rows",
      replace: "Replace all rows",
      upsert: "Update and add",
      update: "Update only",
      "insert-new": "Add new rows only",
    },
  },
  key: { label: "Key" },
  "empty-cells": { label: "Empty cells", values: { blank: "Blank the stored value", keep: "Keep the stored value" } },
  supersede: { label: "Replace an earlier import" },
  "commit-every": { label: "Commit in steps" },
  "after-line": { label: "Start after line" },
  yes: { label: "Go ahead" },
  "allow-shrink": { label: "Allow far fewer rows" },
  again: { label: "Import it again" },
  "skip-imported": { label: "Skip a file that is already imported" },
  "no-ledger": { label: "Load without a ledger" },
  label: { label: "Label" },
  keep: { label: "Keep the original" },
  "undo-days": { label: "Days to allow undo" },

  "strict-headers": { label: "Strict headers" },
  "no-strict-headers": { label: "Turn off strict headers" },
  "null-limit": { label: "Null limit" },
  "append-only": { label: "Append-only" },

  "max-upload-size": { label: "Largest upload" },
  "max-queued-jobs": { label: "Most jobs waiting" },
  "keep-uploads": { label: "Keep unused uploads for" },
  "keep-originals": { label: "Keep originals for" },
  "max-row-size": { label: "Longest row" },
  "max-columns": { label: "Most columns" },
  "max-json-depth": { label: "Deepest JSON nesting" },
  "max-unpacked-size": { label: "Largest unpacked size" },
  "time-limit": { label: "Time limit" },
  "lock-timeout": { label: "Wait for a busy table" },
  "query-time-limit": { label: "Time limit of a query" },
  "max-query-memory": { label: "Memory for a query" },
  "max-query-spill": { label: "Disk for a query" },
} satisfies Record<string, OptionWords>;

export type OptionName = keyof typeof optionWords;

const byName = new Map<string, OptionWords>(Object.entries(optionWords));

export function isOption(name: string): name is OptionName {
  return byName.has(name);
}

export function optionLabel(name: string): string {
  return byName.get(name)?.label ?? name;
}

/** A choice option's values, as a `Select` or a `SegmentedControl` takes them. */
export function choicesOf(name: string): { value: string; label: string }[] {
  return Object.entries(byName.get(name)?.values ?? {}).map(([value, label]) => ({ value, label }));
}

/** The words for one value of a choice. Any other value stands for itself. */
export function valueLabel(name: string, value: string): string {
  return choicesOf(name).find((choice) => choice.value === value)?.label ?? value;
}
