import { queryOptions, useQuery } from "@tanstack/react-query";
import { allPages, api, data, type Schemas } from "../api";

export type Folder = Schemas["ListedFolder"];

/** The folders that this user may view, each with what they may do there. */
export const foldersQuery = queryOptions({
  queryKey: ["stored", "folders"],
  queryFn: () => allPages((query) => data(api.GET("/api/folders", { params: { query } }))),
});

export function useFolders() {
  return useQuery(foldersQuery);
}
