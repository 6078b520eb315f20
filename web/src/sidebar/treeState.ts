import type { TableRef } from "../table/queries";
import { createSavedStore, createStore } from "../ui/store";

/** The connections and schemas that the user has opened or shut, by `nodeId`. */
export const expansions = createSavedStore<Partial<Record<string, boolean>>>("tree", {});

/** The table that the tree's cursor was last put on. */
export const selectedTable = createStore<TableRef | undefined>(undefined);

export function nodeId(connection: string, schema?: string, table?: string): string {
  return JSON.stringify([connection, schema, table]);
}

export function setExpanded(connection: string, schema: string | undefined, expanded: boolean) {
  expansions.set({ ...expansions.get(), [nodeId(connection, schema)]: expanded });
}
