import { queryOptions } from "@tanstack/react-query";
import { api, data, type Schemas } from "../api";
import type { TableRef } from "../table/queries";

export type PastImport = Schemas["PastImport"];

const POLL_MS = 1000;

export function importQuery(id: string) {
  return queryOptions({
    queryKey: ["stored", "import", id],
    queryFn: () => data(api.GET("/api/imports/{id}", { params: { path: { id } } })),
    refetchInterval: ({ state }) => (state.data?.status === "running" ? POLL_MS : false),
  });
}

/** Whether rows of the import are in its table. */
export function hasRows({ status }: PastImport): boolean {
  return status === "done" || status === "partial";
}

/** Gives nothing if no saved connection leads to it. */
export function tableOf({ connectionName, table }: PastImport): TableRef | undefined {
  return connectionName && table ? { connection: connectionName, table } : undefined;
}

/** The command line gives a file's whole path. */
export function fileName({ file }: PastImport): string {
  return file.replace(/^\.{0,2}\/(.*\/)?/, "");
}
