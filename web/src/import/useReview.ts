import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, ApiError, data, type Schemas } from "../api";
import { createSavedStore, createStore, useStore } from "../ui/store";
import { isConfirmation } from "./answers";
import type { Draft, Review } from "./model";

type FileRequest = Schemas["FileRequest"];

/** By draft, the check that is running, so that a reloaded page finds it again. */
const running = createSavedStore<Partial<Record<string, { request: string; job: string }>>>("checks", {});
const progress = createStore<Partial<Record<string, Schemas["JobState"]>>>({});

export function requestOf({ upload, entry, connection, options }: Draft): FileRequest {
  return { upload, entry, connection, options };
}

export async function stopCheck(draft: string) {
  const id = running.get()[draft]?.job;
  running.set({ ...running.get(), [draft]: undefined });
  // A job that is gone needs no stopping.
  if (id) await api.DELETE("/api/jobs/{id}", { params: { path: { id } } }).catch(() => undefined);
}

function poll(id: string, wait: number) {
  return data(api.GET("/api/jobs/{id}", { params: { path: { id }, query: { wait } } }));
}

async function runCheck(draft: string, body: FileRequest): Promise<Review> {
  const request = JSON.stringify(body);
  const earlier = running.get()[draft];
  let job = earlier?.request === request ? await poll(earlier.job, 0).catch(() => undefined) : undefined;
  if (!job || job.state === "ended") {
    void stopCheck(draft);
    job = await data(api.POST("/api/checks", { body }));
  }
  const { id } = job;
  const isLatest = () => running.get()[draft]?.job === id;
  running.set({ ...running.get(), [draft]: { request, job: id } });
  for (; job.state !== "ended"; job = await poll(id, 300)) {
    if (isLatest()) progress.set({ ...progress.get(), [draft]: job });
  }
  if (isLatest()) running.set({ ...running.get(), [draft]: undefined });
  const stop = job.error ?? job.review?.report.error;
  if (job.review && stop?.code !== "cancelled") return job.review;
  throw new ApiError({ status: 0, code: stop?.code, detail: stop?.message });
}

const KEPT = { staleTime: Infinity, gcTime: 60_000, refetchOnWindowFocus: false, refetchOnReconnect: false };

/**
 * How a draft's file reads: at once from a quick preview, and then from a check of every row. Both belong to the
 * draft's present choices, so any edit leaves the check behind.
 */
export function useReview(id: string, draft: Draft, wanted: { preview: boolean; check: boolean }) {
  // A label changes nothing that a check could find.
  const body = requestOf({ ...draft, options: { ...draft.options, label: [] } });
  const request = JSON.stringify(body);
  const preview = useQuery({
    queryKey: ["stored", "preview", request],
    queryFn: ({ signal }) => data(api.POST("/api/previews", { body, signal })),
    enabled: wanted.preview,
    placeholderData: keepPreviousData,
    ...KEPT,
  });
  const previewed = preview.isPlaceholderData ? undefined : preview.data;
  const isOpen = previewed?.report.questions.some(
    (asked) => !isConfirmation(asked) && !draft.answers.some(({ question }) => question.text === asked.text),
  );
  const check = useQuery({
    queryKey: ["stored", "check", request],
    queryFn: () => runCheck(id, body),
    enabled: wanted.check && isOpen === false,
    ...KEPT,
  });
  useEffect(() => {
    if (running.get()[id]?.request !== request) void stopCheck(id);
  }, [id, request]);

  const checked = wanted.check && !check.isFetching && !check.error ? check.data : undefined;
  const job = useStore(progress)[id];
  return {
    /** The best that there is to show. It may be of earlier choices while the server answers. */
    review: checked ?? preview.data,
    /** The same, only if it is of the present choices. */
    current: checked ?? previewed,
    checked,
    isChecking: wanted.check && !checked && !preview.error && (check.isFetching || !check.error),
    checkJob: check.isFetching && job?.id === running.get()[id]?.job ? job : undefined,
    previewError: preview.error,
    checkError: check.isFetching ? null : check.error,
    previewAgain: () => void preview.refetch(),
    checkAgain: () => void check.refetch(),
  };
}
