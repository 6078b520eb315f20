import { useQuery } from "@tanstack/react-query";
import { allPages, api, data, type Schemas } from "../api";

export type Connection = Schemas["ListedConnection"];

/** The built-in warehouse's name. */
export const WAREHOUSE = "warehouse";

export function useConnections() {
  return useQuery({
    queryKey: ["stored", "connections", "all"],
    queryFn: () => allPages((query) => data(api.GET("/api/connections", { params: { query } }))),
  });
}

export function useConnection(name: string | undefined): Connection | undefined {
  return useConnections().data?.find((connection) => connection.name === name);
}
