import { queryOptions } from "@tanstack/react-query";
import { api, data, hasCode, queryClient } from "../api";
import { toastError } from "../ui";
import type { Draft, SavedDraft } from "./model";

/** The drafts change in this cache first, and the server follows. */
export const draftsQuery = queryOptions({
  queryKey: ["drafts"],
  queryFn: async () => (await data(api.GET("/api/drafts", { params: { query: { limit: 1000 } } }))).items,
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

/** Saves go one at a time, so that an older one cannot overtake a newer. */
export function changeDraft(id: string, change: (draft: Draft) => Draft) {
  const before = findDraft(id);
  const draft = before && change(before.draft);
  if (!draft || JSON.stringify(draft) === JSON.stringify(before.draft)) return;
  queryClient.setQueryData(
    draftsQuery.queryKey,
    drafts().map((saved) => (saved.id === id ? { ...saved, draft } : saved)),
  );
  saving = saving
    .then(async () => {
      if (findDraft(id)?.draft === draft) await api.PUT("/api/drafts/{id}", { params: { path: { id } }, body: draft });
    })
    .catch(toastError);
}

export function noteUpload(id: string, upload: SavedDraft["upload"]) {
  queryClient.setQueryData(
    draftsQuery.queryKey,
    drafts().map((saved) => (saved.id === id ? { ...saved, upload } : saved)),
  );
}

export async function removeDraft(id: string) {
  await saving;
  await api.DELETE("/api/drafts/{id}", { params: { path: { id } } }).catch((error: unknown) => {
    if (!hasCode(error, "not_found")) throw error;
  });
  queryClient.setQueryData(
    draftsQuery.queryKey,
    drafts().filter((saved) => saved.id !== id),
  );
}
