import type { QueryExecuteOptions, QueryKey } from "@tanstack/react-query";
import { queryClient } from "./queryClient";

/** One item of a list, as the server has it now. It throws if the item is gone. */
export async function latestOf<Item, Key extends QueryKey>(
  list: QueryExecuteOptions<Item[], Error, Item[], Item[], Key>,
  isWanted: (item: Item) => boolean,
): Promise<Item> {
  const found = (await queryClient.query({ ...list, staleTime: 0 })).find(isWanted);
  if (!found) throw new Error("It has been removed meanwhile, or is no longer shared with you.");
  return found;
}
