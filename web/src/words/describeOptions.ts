import { optionLabel, valueLabel } from "./optionWords";

/** Options whose values are free text, in which an equals sign names no column. */
const FREE_TEXT = new Set(["null", "sheet", "table", "key", "label", "columns", "json-path", "skip-column", "trim"]);
/** Options written `COLUMN=TEXT`, where the text may hold further equals signs. */
const COLUMN_THEN_TEXT = new Set(["if-empty", "constant", "permanent-constant", "skip-rows"]);
/** Options that say nothing of how a file was read or stored. */
const UNTOLD = new Set(["yes", "keep", "recipe"]);

/** Choices as the server holds them, put as names and values for people. Each value has its own line. */
export function describeOptions(options: Record<string, string[]>): [name: string, value: string][] {
  return Object.entries(options)
    .filter(([option]) => !UNTOLD.has(option))
    .map(([option, values]) => [optionLabel(option), values.map((value) => describe(option, value)).join("\n")]);
}

function describe(option: string, value: string): string {
  if (FREE_TEXT.has(option)) return value;
  if (value === "true") return "Yes";
  if (option === "delimiter" && value === "\t") return "tab";
  const equals = COLUMN_THEN_TEXT.has(option) ? value.indexOf("=") : value.lastIndexOf("=");
  if (equals < 1) return valueLabel(option, value);
  const [left, right] = [value.slice(0, equals), value.slice(equals + 1)];
  if (option === "map") return `${left.replace(":", ": ")} → ${right || "NULL"}`;
  return option === "rename" ? `${left} → ${right}` : `${left}: ${valueLabel(option, right)}`;
}
