import { useMutation } from "@tanstack/react-query";
import { api, ApiError, data, endOf, refreshStored, SHOWN_IN_PLACE, useJob, withConfirmation } from "../api";
import { createStore, useStore } from "../ui/store";

/** The running retry of each import, so that its progress is still there when the user comes back to the tab. */
const jobs = createStore<Partial<Record<string, string>>>({});

/** Imports the fixed rows. `start` takes the answers to the questions of an earlier try. */
export function useRetry(importId: string) {
  const jobId = useStore(jobs)[importId];
  const { job, cancel } = useJob(jobId);

  async function run(options: Record<string, string[]>, yes: boolean) {
    const params = { path: { id: importId }, query: { yes } };
    const started = await data(api.POST("/api/imports/{id}/retry", { params, body: { options } }));
    jobs.set({ ...jobs.get(), [importId]: started.id });
    const { reports, error } = await endOf(started).finally(() => jobs.set({ ...jobs.get(), [importId]: undefined }));
    const [report] = reports;
    const failure = error ?? report?.error;
    if (failure)
      throw new ApiError({ status: 0, code: failure.code, detail: failure.message, questions: report?.questions });
    return report;
  }

  const retrying = useMutation({
    meta: SHOWN_IN_PLACE,
    mutationFn: (options: Record<string, string[]>) =>
      withConfirmation((yes) => run(options, yes), { action: "Import the fixed rows" }),
    onSettled: () => void refreshStored(),
  });

  return {
    start: retrying.mutate,
    answers: retrying.variables,
    report: retrying.data,
    error: retrying.error,
    isBusy: retrying.isPending || jobId !== undefined,
    running: jobId === undefined ? undefined : { progress: job?.progress, notice: job?.notice, cancel },
  };
}
