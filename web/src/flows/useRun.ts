import { useMutation } from "@tanstack/react-query";
import { api, data, endOf, refreshStored, useJob, type Schemas } from "../api";
import { createStore, useStore } from "../ui/store";
import { setSwap, swaps } from "./files";
import { answered, withAnswer, type Answer, type Options } from "./queries";

/** An answer holds only for the `version` of the flow that asked. */
interface Order {
  version: string;
  answers: Options;
}

/** By flow, the latest run that this page has started. */
const latest = createStore<Partial<Record<string, Order & { job: string }>>>({});

async function start(id: string, { version, answers }: Order) {
  const sources = (swaps.get()[id] ?? []).map(({ alias, upload, entry, options }) => ({
    alias,
    upload,
    entry,
    options,
  }));
  const params = { path: { id }, query: { version } };
  const body = { sources, options: answers };
  const job = (await data(api.POST("/api/flows/{id}/runs", { params, body }))) as Schemas["JobState"];
  latest.set({ ...latest.get(), [id]: { job: job.id, version, answers } });
  void endOf(job)
    .then(({ reports }) => {
      if (reports[0]?.status === "done") sources.forEach(({ alias }) => setSwap(id, alias));
    })
    // The screen tells of any failure.
    .catch(() => undefined)
    .then(refreshStored);
}

/** Runs a flow once `save` has given its version, and again with each answer that the user gives. */
export function useRun(id: string, save: () => Promise<string>) {
  const run = useStore(latest)[id];
  const { job, error, isRunning, cancel } = useJob(run?.job);
  const starting = useMutation({ mutationFn: (order: Order) => start(id, order) });
  const report = job?.reports[0];

  function answer(given: Answer) {
    if (!run) return;
    // A report on a new file has no id, and is named after its source.
    const swap = report?.id ? undefined : swaps.get()[id]?.find(({ alias }) => report?.file.startsWith(`${alias}=`));
    if (swap) setSwap(id, swap.alias, answered(swap, given));
    starting.mutate({ version: run.version, answers: swap ? run.answers : withAnswer(run.answers, given) });
  }

  return {
    job,
    report,
    failure: error ?? job?.error,
    isRunning: isRunning || starting.isPending,
    // A save that fails has said so itself.
    start: () =>
      void save().then(
        (version) => starting.mutate({ version, answers: {} }),
        () => undefined,
      ),
    answer,
    cancel,
    dismiss: () => latest.set({ ...latest.get(), [id]: undefined }),
  };
}
