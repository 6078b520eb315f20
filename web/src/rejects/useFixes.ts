import { useIsMutating, useMutation, useQueryClient } from "@tanstack/react-query";
import { api, data, type Schemas } from "../api";
import { toast } from "../ui";
import { plural } from "../ui/format";

export type Reject = Schemas["ListedReject"];
export type Fix = Schemas["FixRequest"];

/** The start of the keys of an import's summary and its pages. */
export function rejectsKey(importId: string) {
  return ["stored", "rejects", importId];
}

/** Sends fixes one after the other. A typed value shows at once. */
export function useFixes(importId: string) {
  const queryClient = useQueryClient();
  const queryKey = rejectsKey(importId);
  const fixing = useMutation({
    mutationKey: queryKey,
    scope: { id: importId },
    mutationFn: (body: Fix) => data(api.POST("/api/imports/{id}/fixes", { params: { path: { id: importId } }, body })),
    onSuccess({ fixed }, { line }) {
      if (line === undefined) toast(`Changed ${plural(fixed, "row")}`);
    },
    // While other fixes wait their turn, the server's pages would put their old values back.
    onSettled() {
      if (queryClient.isMutating({ mutationKey: queryKey }) === 1) void queryClient.invalidateQueries({ queryKey });
    },
  });

  function fixCell({ line, index }: Reject, column: string | undefined, value: string) {
    const pages = { queryKey: [...queryKey, "pages"] };
    void queryClient.cancelQueries(pages);
    queryClient.setQueriesData<Schemas["Page_ListedReject_"]>(pages, (page) => {
      const typed = (reject: Reject) =>
        reject.line === line && reject.index === index ? { ...reject, fixed: true, fix: value || undefined } : reject;
      return page && { ...page, items: page.items.map(typed) };
    });
    fixing.mutate({ line, column, value });
  }

  return { fix: fixing.mutate, fixCell, isFixing: useIsMutating({ mutationKey: queryKey }) > 0 };
}
