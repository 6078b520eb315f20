import { useMutation, useQuery } from "@tanstack/react-query";
import { api, data } from "./client";

const WAIT_MS = 300;

/** Follows a job until it has ended. Leaving the screen does not stop it; `cancel` does. */
export function useJob(id: string | null | undefined) {
  const path = { id: id ?? "" };
  const { data: job, error } = useQuery({
    queryKey: ["job", id],
    queryFn: ({ signal }) => data(api.GET("/api/jobs/{id}", { params: { path, query: { wait: WAIT_MS } }, signal })),
    enabled: Boolean(id),
    staleTime: ({ state }) => (state.data?.state === "ended" ? "static" : 0),
    // The server holds each request for a while, so the next can follow at once.
    refetchInterval: ({ state }) => (state.data?.state === "ended" || state.error ? false : 1),
    refetchIntervalInBackground: true,
  });
  const cancelling = useMutation({ mutationFn: () => api.DELETE("/api/jobs/{id}", { params: { path } }) });
  return { job, error, isRunning: Boolean(id) && !error && job?.state !== "ended", cancel: () => cancelling.mutate() };
}
