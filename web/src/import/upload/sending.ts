import { createStore } from "../../ui/store";
import { announce, isSameFile, transfer } from "../../uploads";
import { changeDraft, noteUpload } from "../drafts";
import type { SavedDraft } from "../model";

export interface Sending {
  file: File;
  sent: number;
  /** False while it waits for other uploads, and after an error. */
  isMoving?: boolean;
  error?: string;
  stop?: AbortController;
}

/** By draft, the files that this page is sending. */
export const sendings = createStore<Partial<Record<string, Sending>>>({});

function update(id: string, sending: Sending | undefined) {
  sendings.set({ ...sendings.get(), [id]: sending });
}

/** Sends a draft's file from wherever the server has got to. */
export function send({ id, upload }: SavedDraft, file: File) {
  const stop = new AbortController();
  const tell = (sending: Sending) => stop.signal.aborted || update(id, sending);
  tell({ file, sent: upload.received, stop });
  transfer(upload, file, {
    signal: stop.signal,
    onProgress: (sent) => tell({ file, sent, isMoving: true, stop }),
  }).then(
    (whole) => {
      noteUpload(id, whole);
      update(id, undefined);
    },
    (error: unknown) => tell({ file, sent: 0, error: (error as Error).message }),
  );
}

/** Goes on with the upload if this is its file, and otherwise starts afresh with this one. */
export async function resume(saved: SavedDraft, file: File) {
  const isSame = isSameFile(saved.upload, file);
  const upload = isSame ? saved.upload : await announce(file);
  changeDraft(saved.id, (draft) => ({ ...draft, upload: upload.id, title: isSame ? draft.title : file.name }));
  noteUpload(saved.id, upload);
  send({ ...saved, upload }, file);
}

export function stopSending(id: string) {
  sendings.get()[id]?.stop?.abort();
  update(id, undefined);
}
