import type { Schemas } from "../api";

export type Draft = Schemas["Draft"];
export type SavedDraft = Schemas["SavedDraft"];
export type Review = Schemas["Review"];
export type Report = Schemas["Report"];
export type FileField = Schemas["Field"];
export type Answer = Schemas["Answer"];
export type Options = Draft["options"];

export const STEPS = ["file", "map", "check", "import"] as const;
export type Step = (typeof STEPS)[number];

export interface Sheet {
  name: string;
  rows?: number;
  columns?: number;
  hidden: boolean;
}

/** The settings with which a file was read. Each format gives those that it has. */
export interface Reading {
  format?: string;
  encoding?: string;
  delimiter?: string;
  quote?: string;
  escape?: string;
  separatorSpaces?: string;
  header?: number | "none";
  sheet?: string;
  sheets?: Sheet[];
  jsonPath?: string;
}

export function readingOf(review: Review): Reading {
  return review.report.read;
}

const PART = /"(?:[^"]|"")+"|[^.]+/g;

/** Splits `schema.name`, in which a part that has a dot is in double quotes. */
export function splitTable(table: string): { schema?: string; name: string } {
  const parts = (table.match(PART) ?? []).map((part) =>
    /^".+"$/.test(part) ? part.slice(1, -1).replaceAll('""', '"') : part,
  );
  return { schema: parts.at(-2), name: parts.at(-1) ?? "" };
}

export function joinTable(schema: string | undefined, name: string): string {
  const spelled = (part: string) => (/\.|^"/.test(part) ? `"${part.replaceAll('"', '""')}"` : part);
  return schema ? `${spelled(schema)}.${spelled(name)}` : spelled(name);
}

/** The name itself if it is free, else the first of name_2, name_3 and so on that is. */
export function freeName(name: string, taken: string[]): string {
  const isTaken = (wanted: string) => taken.some((other) => other.toLowerCase() === wanted.toLowerCase());
  let free = name;
  for (let n = 2; isTaken(free); n++) free = `${name}_${n}`;
  return free;
}
