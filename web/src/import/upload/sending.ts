import { Upload, type DetailedError } from "tus-js-client";
import { api, authHeaders, data } from "../../api";
import { createSavedStore, createStore } from "../../ui/store";
import { changeDraft, noteUpload } from "../drafts";
import type { SavedDraft } from "../model";

/** A browser has six connections to a server, and the rest of the app needs some. */
const AT_ONCE = 3;
const RETRY_DELAYS = [0, 200, ...Array<number>(300).fill(1000)];

export interface Sending {
  file: File;
  sent: number;
  error?: string;
  transfer?: Upload;
}

/** By draft, the files that this page is sending. */
export const sendings = createStore<Partial<Record<string, Sending>>>({});

/** By upload, when its file was last changed. Only the same file may go on where an upload stopped. */
const fingerprints = createSavedStore<Partial<Record<string, number>>>("uploads", {});

const waiting: (() => void)[] = [];

function update(id: string, sending: Sending | undefined) {
  sendings.set({ ...sendings.get(), [id]: sending });
  const running = Object.values(sendings.get()).filter((other) => other?.transfer).length;
  if (running < AT_ONCE) waiting.shift()?.();
}

export async function announce(file: File) {
  const upload = await data(api.POST("/api/uploads", { body: { name: file.name, size: file.size } }));
  const recent = Object.entries(fingerprints.get()).slice(-100);
  fingerprints.set({ ...Object.fromEntries(recent), [upload.id]: file.lastModified });
  return upload;
}

/** Sends a draft's file from wherever the server has got to, and goes on by itself after a break. */
export function send({ id, upload }: SavedDraft, file: File) {
  const transfer: Upload = new Upload(file, {
    uploadUrl: `/api/uploads/${upload.id}`,
    headers: authHeaders(),
    retryDelays: RETRY_DELAYS,
    storeFingerprintForResuming: false,
    onShouldRetry: ({ originalResponse }) => [0, 409, 502, 503, 504].includes(originalResponse?.getStatus() ?? 0),
    onProgress: (sent) => sendings.get()[id] && update(id, { file, sent, transfer }),
    onError: (error) => update(id, { file, sent: 0, error: reasonOf(error) }),
    onSuccess() {
      noteUpload(id, { ...upload, received: upload.size });
      update(id, undefined);
    },
  });
  waiting.push(() => {
    const wanted = sendings.get()[id];
    update(id, wanted && { ...wanted, transfer });
    if (wanted) transfer.start();
  });
  update(id, { file, sent: upload.received });
}

function reasonOf(error: Error): string {
  const reply = (error as Partial<DetailedError>).originalResponse;
  return reply?.getHeader("Content-Type")?.includes("problem+json")
    ? (JSON.parse(reply.getBody()) as { detail: string }).detail
    : "The connection was lost, or the file has changed on this computer.";
}

/** Goes on with the upload if this is its file, and otherwise starts afresh with this one. */
export async function resume(saved: SavedDraft, file: File) {
  const { id, name, size } = saved.upload;
  const isSame = file.name === name && file.size === size && fingerprints.get()[id] === file.lastModified;
  const upload = isSame ? saved.upload : await announce(file);
  changeDraft(saved.id, (draft) => ({ ...draft, upload: upload.id, title: isSame ? draft.title : file.name }));
  noteUpload(saved.id, upload);
  send({ ...saved, upload }, file);
}

export async function stopSending(id: string) {
  const transfer = sendings.get()[id]?.transfer;
  update(id, undefined);
  await transfer?.abort();
}

export function chooseFiles(multiple: boolean): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple });
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

addEventListener("beforeunload", (event) => {
  if (Object.values(sendings.get()).some((sending) => sending?.transfer)) event.preventDefault();
});
