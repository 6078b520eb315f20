import { MutationCache, notifyManager, QueryClient } from "@tanstack/react-query";
import { toastError } from "../ui/toast";
import { hasCode } from "./ApiError";

/** A mutation that fails shows a toast, unless it has its own `onError` or says `meta: SHOWN_IN_PLACE`. */
export const SHOWN_IN_PLACE = { shownInPlace: true };

// A control whose value lives in the cache must show a change before the next paint.
notifyManager.setScheduler(queueMicrotask);

/** No answer, or a proxy's own word that the server is away. */
function isPassing(error: unknown): boolean {
  return hasCode(error, "unreachable") || (hasCode(error, "") && error.status >= 502);
}

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: (_, error) => isPassing(error), retryDelay: 200, staleTime: 2000 },
    // A change is never held back, to be sent at a time that the user did not choose.
    mutations: { networkMode: "always" },
  },
  mutationCache: new MutationCache({
    onError(error, _variables, _result, { options, meta }) {
      if (!options.onError && !meta?.shownInPlace) toastError(error);
    },
  }),
});

/** Call after anything that changes a table or the history. Queries about those have keys that start with "stored". */
export function refreshStored(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ["stored"] });
}
