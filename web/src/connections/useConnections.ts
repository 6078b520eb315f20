import { queryOptions, useQuery } from "@tanstack/react-query";
import { allPages, api, data, type Schemas } from "../api";

export type Connection = Schemas["ListedConnection"];

/** The built-in warehouse's name. */
export const WAREHOUSE = "warehouse";

export const connectionsQuery = queryOptions({
  queryKey: ["stored", "connections", "all"],
  queryFn: () => allPages((query) => data(api.GET("/api/connections", { params: { query } }))),
});

export function useConnections() {
  return useQuery(connectionsQuery);
}

export function useConnection(name: string | undefined): Connection | undefined {
  return useConnections().data?.find((connection) => connection.name === name);
}
