import { queryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { api, data, type Schemas } from "./client";
import { queryClient } from "./queryClient";

const WAIT_MS = 300;

function jobQuery(id: string) {
  return queryOptions({
    queryKey: ["job", id],
    queryFn: () => data(api.GET("/api/jobs/{id}", { params: { path: { id }, query: { wait: WAIT_MS } } })),
    staleTime: ({ state }) => (state.data?.state === "ended" ? "static" : 0),
  });
}

/** Follows a job until it has ended. Leaving the screen does not stop it; `cancel` does. */
export function useJob(id: string | null | undefined) {
  const { data: job, error } = useQuery({
    ...jobQuery(id ?? ""),
    enabled: Boolean(id),
    // The server holds each request for a while, so the next can follow at once.
    refetchInterval: ({ state }) => (state.data?.state === "ended" || state.error ? false : 1),
    refetchIntervalInBackground: true,
  });
  const cancelling = useMutation({
    mutationFn: () => api.DELETE("/api/jobs/{id}", { params: { path: { id: id ?? "" } } }),
  });
  return { job, error, isRunning: Boolean(id) && !error && job?.state !== "ended", cancel: () => cancelling.mutate() };
}

/** Gives a job once it has ended, whichever screen is open by then. */
export async function endOf(started: Schemas["JobState"]): Promise<Schemas["JobState"]> {
  let job = started;
  while (job.state !== "ended") job = await queryClient.query(jobQuery(job.id));
  return job;
}
