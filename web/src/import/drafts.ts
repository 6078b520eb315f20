import { queryOptions } from "@tanstack/react-query";
import { api, data, hasCode, queryClient } from "../api";
import { toastError } from "../ui";
import type { Draft, SavedDraft } from "./model";

async function readDrafts() {
  return (await data(api.GET("/api/drafts", { params: { query: { limit: 1000 } } }))).items;
}

/** The drafts change in this cache first, and the server follows. */
export const draftsQuery = queryOptions({
  queryKey: ["drafts"],
  queryFn: readDrafts,
  staleTime: Infinity,
  structuralSharing: false,
});

let saving: Promise<unknown> = Promise.resolve();

function drafts(): SavedDraft[] {
  return queryClient.getQueryData(draftsQuery.queryKey) ?? [];
}

export function findDraft(id: string): SavedDraft | undefined {
  return drafts().find((saved) => saved.id === id);
}

export async function rememberDraft(saved: SavedDraft): Promise<SavedDraft> {
  await queryClient.query(draftsQuery);
  if (!findDraft(saved.id)) queryClient.setQueryData(draftsQuery.queryKey, [...drafts(), saved]);
  return saved;
}

export async function addDraft(draft: Draft): Promise<SavedDraft> {
  return rememberDraft(await data(api.POST("/api/drafts", { body: draft })));
}

function note(id: string, changes: Partial<SavedDraft>) {
  queryClient.setQueryData(
    draftsQuery.queryKey,
    drafts().map((saved) => (saved.id === id ? { ...saved, ...changes } : saved)),
  );
}

function forget(id: string) {
  queryClient.setQueryData(
    draftsQuery.queryKey,
    drafts().filter((saved) => saved.id !== id),
  );
}

/** Requests go one at a time, so that each names the version that the last has left. */
function inTurn(id: string, request: (saved: SavedDraft) => Promise<void>): Promise<void> {
  const done = saving.then(async () => {
    const saved = findDraft(id);
    if (saved) await request(saved).catch((error: unknown) => followOtherWindow(id, error));
  });
  saving = done.catch(() => undefined);
  return done;
}

/** Takes the draft as another window has left it, if that is why a request has failed. It always throws. */
async function followOtherWindow(id: string, error: unknown): Promise<never> {
  if (!hasCode(error, "edit_conflict", "not_found")) throw error;
  const latest = (await readDrafts()).find((saved) => saved.id === id);
  if (latest && error.code === "not_found") throw error;
  if (latest) note(id, latest);
  else forget(id);
  const what = latest ? "changed in another window, and its tab now shows that" : "closed in another window";
  throw new Error(`This import has been ${what}. Your last step was not taken.`, { cause: error });
}

async function save({ id, draft, version }: SavedDraft) {
  const saved = await data(api.PUT("/api/drafts/{id}", { params: { path: { id }, query: { version } }, body: draft }));
  note(id, { version: saved.version });
}

export function changeDraft(id: string, change: (draft: Draft) => Draft) {
  const before = findDraft(id);
  const draft = before && change(before.draft);
  if (!draft || JSON.stringify(draft) === JSON.stringify(before.draft)) return;
  note(id, { draft });
  inTurn(id, async (saved) => {
    if (saved.draft === draft) await save(saved);
  }).catch(toastError);
}

/** Fails unless the draft still has the options of `shown`, and no window has started its import. */
export function confirmDraft(id: string, shown: Draft): Promise<void> {
  return inTurn(id, async (saved) => {
    await save(saved);
    if (saved.draft.job !== undefined || JSON.stringify(saved.draft.options) !== JSON.stringify(shown.options)) {
      throw new Error("This import has been changed meanwhile, so it was not started.");
    }
  });
}

export function noteUpload(id: string, upload: SavedDraft["upload"]) {
  note(id, { upload });
}

export function removeDraft(id: string): Promise<void> {
  return inTurn(id, async ({ version }) => {
    await api.DELETE("/api/drafts/{id}", { params: { path: { id }, query: { version } } }).catch((error: unknown) => {
      if (!hasCode(error, "not_found")) throw error;
    });
    forget(id);
  });
}
