import { useSearch } from "@tanstack/react-router";
import type { TableRef } from "./queries";

/** The table whose tab is in front, if one is. */
export function useOpenTable(): TableRef | undefined {
  const search = useSearch({ from: "/table", shouldThrow: false });
  return search && { connection: search.connection, table: search.table };
}
