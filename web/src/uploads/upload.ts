import { api, data, type Schemas } from "../api";
import { createSavedStore } from "../ui/store";
import { sendToBucket } from "./toBucket";
import { sendToServer } from "./toServer";

export type UploadState = Schemas["UploadState"];

export interface Watch {
  /** First called when the file's turn has come. */
  onProgress?: (sent: number) => void;
  signal?: AbortSignal;
}

/** A browser has six connections to a server, and the rest of the app needs some. */
const AT_ONCE = 3;
const waiting: (() => void)[] = [];
let running = 0;

/** By upload, when its file was last changed. */
const fingerprints = createSavedStore<Partial<Record<string, number>>>("uploads", {});

/** Sends a whole file. */
export async function uploadFile(file: File, watch: Watch = {}) {
  return transfer(await announce(file), file, watch);
}

export async function announce(file: File) {
  const upload = await data(api.POST("/api/uploads", { body: { name: file.name, size: file.size } }));
  const recent = Object.entries(fingerprints.get()).slice(-100);
  fingerprints.set({ ...Object.fromEntries(recent), [upload.id]: file.lastModified });
  return upload;
}

/** Only the same file may go on where an upload stopped. */
export function isSameFile({ id, name, size }: UploadState, file: File) {
  return file.name === name && file.size === size && fingerprints.get()[id] === file.lastModified;
}

/** Sends what has not arrived yet, and goes on by itself after a break. Once aborted, it rejects with the signal's reason. */
export async function transfer(upload: UploadState, file: File, watch: Watch = {}): Promise<UploadState> {
  if (running < AT_ONCE) running++;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  try {
    watch.signal?.throwIfAborted();
    watch.onProgress?.(upload.received);
    await (upload.direct ? sendToBucket : sendToServer)(upload, file, watch);
    return { ...upload, received: upload.size };
  } finally {
    const next = waiting.shift();
    if (next) next();
    else running--;
  }
}

export function chooseFiles(multiple: boolean): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple });
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

addEventListener("beforeunload", (event) => {
  if (running > 0) event.preventDefault();
});
