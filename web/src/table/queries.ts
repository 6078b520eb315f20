import { queryOptions } from "@tanstack/react-query";
import { allPages, api, data } from "../api";

/** A stored table. `table` is spelled as the server lists it. */
export interface TableRef {
  connection: string;
  table: string;
}

export function tablesQuery(connection: string) {
  return queryOptions({
    queryKey: ["stored", "tables", connection, "all"],
    queryFn: () => allPages((range) => data(api.GET("/api/tables", { params: { query: { connection, ...range } } }))),
  });
}

export function tableQuery({ connection, table }: TableRef) {
  return queryOptions({
    queryKey: ["stored", "table", connection, table],
    queryFn: () => data(api.GET("/api/table", { params: { query: { connection, table } } })),
  });
}
