import { useMutation } from "@tanstack/react-query";
import { api, data, refreshStored, type Schemas } from "../api";
import { confirm } from "../ui";
import * as format from "../ui/format";
import { createStore } from "../ui/store";
import { changeDraft, confirmDraft } from "./drafts";
import type { Draft, Review } from "./model";
import { requestOf } from "./useReview";

/** The imports that this page has started and that have not ended, whichever tab is in front. */
export const runningImports = createStore<string[]>([]);

async function watch(id: string) {
  runningImports.set([...runningImports.get(), id]);
  const poll = () => data(api.GET("/api/jobs/{id}", { params: { path: { id }, query: { wait: 1000 } } }));
  // The tab's own screen tells of any failure.
  for (let state: string | undefined = "queued"; state && state !== "ended";) {
    state = (await poll().catch(() => undefined))?.state;
  }
  runningImports.set(runningImports.get().filter((other) => other !== id));
  await refreshStored();
}

/** Undefined if there is nothing to ask. */
function askFirst(
  { report, table }: Review,
  { name, production }: Schemas["ListedConnection"],
  { options, title }: Draft,
) {
  const supersedes = options.supersede !== undefined;
  const replaces = supersedes || (report.mode === "replace" && table !== undefined);
  const { rowsBefore = 0, rowsAfter = 0 } = report;
  if (!replaces && !production) return undefined;
  const { inserted, updated } = report.rows;
  const target = report.table ?? "";
  const effect = replaces
    ? `This replaces ${format.plural(rowsBefore + inserted - rowsAfter, "row")} of ${target} with ${format.count(inserted)} from ${title.replace(/ → .*/, "")}.`
    : `This adds ${format.plural(inserted, "row")} to ${target}${updated ? ` and updates ${format.count(updated)}` : ""}.`;
  const undo = report.undoObstacle ? `It cannot be undone: ${report.undoObstacle}.` : "You can undo it afterwards.";
  return confirm({
    title: production
      ? `Change production data in ${name}?`
      : supersedes
        ? "Replace the earlier import?"
        : "Replace all rows?",
    body: `${effect} ${undo}`,
    action: replaces ? "Replace rows" : "Import",
    danger: true,
  });
}

/** Starts a checked draft's import, once the user has confirmed whatever needs it. */
export function useRun(id: string, draft: Draft) {
  return useMutation({
    async mutationFn({ checked, connection }: { checked: Review; connection: Schemas["ListedConnection"] }) {
      const agreed = await askFirst(checked, connection, draft);
      if (agreed === false) return;
      await confirmDraft(id, draft);
      const options = agreed ? { ...draft.options, yes: ["true"] } : draft.options;
      const started = (await data(
        api.POST("/api/imports", { body: { ...requestOf({ ...draft, options }), basis: checked.basis } }),
      )) as Schemas["JobState"];
      changeDraft(id, (latest) => ({ ...latest, job: started.id, step: "import" }));
      void watch(started.id);
    },
  });
}
