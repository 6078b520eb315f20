import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { api, data, type Schemas } from "../api";
import { useConnections, WAREHOUSE } from "../connections";
import { toastError } from "../ui";
import { useStore } from "../ui/store";
import { errorWords } from "../words";
import { addDraft, draftsQuery, rememberDraft, removeDraft } from "./drafts";
import type { Options } from "./model";
import { stopCheck } from "./useReview";
import { runningImports } from "./useRun";
import { announce, chooseFiles } from "../uploads";
import { send, sendings, stopSending } from "./upload/sending";

export interface ImportTarget {
  connection: string;
  table?: string;
  /** The import whose rows this file replaces. */
  supersede?: Schemas["PastImport"];
}

/** What no recipe holds, but makes a corrected file give the same part of the table. */
const FOLLOWED = [
  "sheet",
  "constant",
  "skip-rows",
  "encoding",
  "delimiter",
  "quote",
  "columns",
  "date-order",
  "decimal",
];

function following({ id = "", chosen, read }: Schemas["PastImport"]): Options {
  const followed = Object.entries(chosen).filter(([option]) => FOLLOWED.includes(option));
  const sheet = chosen.sheet && typeof read.sheet === "string" && { sheet: [read.sheet] };
  return { ...Object.fromEntries(followed), ...sheet, supersede: [id] };
}

async function open(file: File, { connection, table, supersede }: ImportTarget): Promise<string> {
  const upload = await announce(file);
  const options: Options = { ...(table && { table: [table] }), ...(supersede && following(supersede)) };
  const saved = await addDraft({ upload: upload.id, connection, options, title: file.name, step: "file", answers: [] });
  send(saved, file);
  return saved.id;
}

/** Opens a tab for each file, and goes to the first. */
export function useStartImport(): (files: File[] | "choose", into?: ImportTarget) => void {
  const navigate = useNavigate();
  async function start(files: File[], into: ImportTarget) {
    let isFirst = true;
    for (const file of files) {
      const id = await open(file, into).catch((error: unknown) => toastError(`${file.name}: ${errorWords(error)}`));
      if (id && isFirst) await navigate({ to: "/drafts/$id", params: { id } });
      isFirst &&= !id;
    }
  }
  // Someone whose folders are closed to the warehouse starts on a connection that they may use.
  const usual = useConnections().data?.[0]?.name ?? WAREHOUSE;
  return (files, into = { connection: usual }) => {
    const chosen = files === "choose" ? chooseFiles(!into.supersede) : Promise.resolve(files);
    chosen.then((all) => start(all, into)).catch(toastError);
  };
}

export function useImportTabs(): { id: string; title: string; busy: boolean }[] {
  const [sending, running] = [useStore(sendings), useStore(runningImports)];
  const { data: drafts = [] } = useQuery(draftsQuery);
  return drafts.map(({ id, draft }) => ({
    id,
    title: draft.title,
    busy: Boolean(sending[id]?.isMoving) || running.includes(draft.job ?? ""),
  }));
}

/** An import that has been started goes on. */
export function useCloseImport(): (id: string) => Promise<void> {
  return async (id) => {
    stopSending(id);
    await stopCheck(id);
    await removeDraft(id);
  };
}

export function useReopenImport(): (importId: string) => void {
  const navigate = useNavigate();
  return (importId) => {
    data(api.POST("/api/imports/{id}/drafts", { params: { path: { id: importId } } }))
      .then(rememberDraft)
      .then(({ id }) => navigate({ to: "/drafts/$id", params: { id } }))
      .catch(toastError);
  };
}
