import { createStore } from "../ui/store";
import type { Schemas } from "./client";

/** The server's formats and destinations. They are known before anything is drawn. */
export const server = createStore<Pick<Schemas["ServerInfo"], "reads" | "writes" | "destinations">>({
  reads: [],
  writes: [],
  destinations: [],
});

/** Kinds of file, as a `Select` takes them. */
export function formatChoices(kinds: Schemas["FileKind"][]): { value: string; label: string }[] {
  return kinds.map(({ names: [value = ""], label }) => ({ value, label }));
}
