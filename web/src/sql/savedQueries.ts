import { useNavigate } from "@tanstack/react-router";
import { queryClient } from "../api";
import { useConnections, WAREHOUSE, type Connection } from "../connections/useConnections";
import { savedTabs } from "../shell/tabs";
import { tablesQuery } from "../table/queries";
import { useOpenTable } from "../table/useOpenTable";
import { createSavedStore, createStore } from "../ui/store";

export interface SavedQuery {
  connection: string;
  text: string;
}

/** What each SQL tab holds, by the tab's number. */
export const savedQueries = createSavedStore<Partial<Record<string, SavedQuery>>>("sql", {});

/** The job of each tab's last run. */
export const lastRuns = createStore<Partial<Record<string, string>>>({});

export function saveQuery(id: string, query: SavedQuery) {
  savedQueries.set({ ...savedQueries.get(), [id]: query });
}

export function setLastRun(id: string, job: string | undefined) {
  lastRuns.set({ ...lastRuns.get(), [id]: job });
}

export function dialectOf(connection: Connection | undefined): "mysql" | "sqlite" | "postgresql" {
  const url = connection?.url ?? "";
  return /^(mysql|mariadb):/.test(url) ? "mysql" : url.startsWith("sqlite:") ? "sqlite" : "postgresql";
}

/** Gives the function that opens a new SQL tab: on a table, on a connection, or else on the open table's connection. */
export function useNewQuery() {
  const navigate = useNavigate();
  const connections = useConnections().data;
  const open = useOpenTable();

  function selectAll(connection: string, table: string): string {
    const quote = dialectOf(connections?.find(({ name }) => name === connection)) === "mysql" ? "`" : '"';
    const listed = queryClient.getQueryData(tablesQuery(connection).queryKey)?.find((entry) => entry.table === table);
    const parts = listed && [listed.schema, listed.name].filter(Boolean);
    const name = parts?.map((part) => quote + part.replaceAll(quote, quote + quote) + quote).join(".") ?? table;
    return `select *\nfrom ${name}\nlimit 100`;
  }

  return (on?: { connection: string; table?: string }) => {
    let number = 1;
    while (savedTabs.get().some(({ id }) => id === `/sql/${number}`)) number++;
    const id = String(number);
    const connection = (on ?? open)?.connection ?? WAREHOUSE;
    saveQuery(id, { connection, text: on?.table ? selectAll(connection, on.table) : "" });
    setLastRun(id, undefined);
    void navigate({ to: "/sql/$id", params: { id } });
  };
}
