import { useIsMutating, useMutation, useQueryClient } from "@tanstack/react-query";
import { api, ApiError, data, endOf, useJob, type Schemas } from "../api";
import { toast } from "../ui";
import { plural } from "../ui/format";
import { createStore, useStore } from "../ui/store";

export type Reject = Schemas["ListedReject"];
export type Fix = Schemas["FixRequest"];

/** The start of the keys of an import's summary and its pages. */
export function rejectsKey(importId: string) {
  return ["stored", "rejects", importId];
}

/** The bulk fix that is running on each import's rejects. */
const jobs = createStore<Partial<Record<string, string>>>({});

/** Gives the number of rows that have changed, or undefined if the user has stopped it. */
async function send(id: string, body: Fix): Promise<number | undefined> {
  const wait = body.line !== undefined;
  const started = await data(api.POST("/api/imports/{id}/fixes", { params: { path: { id }, query: { wait } }, body }));
  if (!wait) jobs.set({ ...jobs.get(), [id]: started.id });
  const { fixed, error } = await endOf(started).finally(() => jobs.set({ ...jobs.get(), [id]: undefined }));
  if (error?.code === "cancelled") toast(error.message);
  else if (error) throw new ApiError({ status: 0, code: error.code, detail: error.message });
  return fixed;
}

export function useBulkFix(importId: string) {
  return useJob(useStore(jobs)[importId]);
}

/** Sends fixes one after the other. A typed value shows at once. */
export function useFixes(importId: string) {
  const queryClient = useQueryClient();
  const queryKey = rejectsKey(importId);
  const fixing = useMutation({
    mutationKey: queryKey,
    scope: { id: importId },
    mutationFn: (body: Fix) => send(importId, body),
    onSuccess(fixed, { line, discard, restore }) {
      if (fixed === undefined) return;
      if (discard) toast(`Discarded ${plural(fixed, "row")}`);
      else if (line === undefined) toast(`${restore ? "Restored" : "Changed"} ${plural(fixed, "row")}`);
    },
    // While other fixes wait their turn, the server's pages would put their old values back.
    onSettled() {
      if (queryClient.isMutating({ mutationKey: queryKey }) === 1) void queryClient.invalidateQueries({ queryKey });
    },
  });

  function fixCell({ line, index, cells }: Reject, column: string | undefined, value: string) {
    const pages = { queryKey: [...queryKey, "pages"] };
    void queryClient.cancelQueries(pages);
    queryClient.setQueriesData<Schemas["Page_ListedReject_"]>(pages, (page) => {
      const typed = (reject: Reject): Reject => {
        if (reject.line !== line) return reject;
        const row = { ...reject, cells: Object.assign([...reject.cells], { [index]: value || null }) };
        return reject.index === index ? { ...row, fixed: true, fix: value || undefined } : row;
      };
      return page && { ...page, items: page.items.map(typed) };
    });
    fixing.mutate({ line, column, value, seen: cells });
  }

  return { fix: fixing.mutate, fixCell, isFixing: useIsMutating({ mutationKey: queryKey }) > 0 };
}
