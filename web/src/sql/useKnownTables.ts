import { useQueries, useQuery } from "@tanstack/react-query";
import { tableQuery, tablesQuery } from "../table/queries";

const MOST_DESCRIBED = 12;

export interface KnownTable {
  schema: string;
  name: string;
  columns: { name: string; type: string }[];
}

/** What the editor can complete: every table, and the columns of those that the query names. */
export function useKnownTables(connection: string, text: string): KnownTable[] {
  const tables = useQuery(tablesQuery(connection)).data ?? [];
  const words = new Set(text.toLowerCase().match(/(?<=["`])[^"`\n.]+(?=["`])|[\p{L}\p{N}_]+/gu));
  const named = tables.filter(({ name }) => words.has(name.toLowerCase())).slice(0, MOST_DESCRIBED);
  const described = useQueries({ queries: named.map(({ table }) => tableQuery({ connection, table })) });
  return tables.map((table) => ({ ...table, columns: described[named.indexOf(table)]?.data?.columns ?? [] }));
}
