import { api, type Schemas } from "../api";
import { freeName } from "../import/model";
import { toastError } from "../ui";
import { createStore } from "../ui/store";
import { uploadFile } from "../uploads";
import { refreshFlow, type Flow } from "./queries";

export interface Sending {
  flow: string;
  alias: string;
  name: string;
  progress: number;
  stop: AbortController;
}

/** The files on their way to the server, whichever tab is in front. */
export const sending = createStore<Sending[]>([]);

/** By flow, the files that someone who may run it but not edit it has sent for its next run. */
export const swaps = createStore<Partial<Record<string, (Schemas["Swap"] & { name: string })[]>>>({});

export function setSwap(flow: string, alias: string, swap?: Schemas["Swap"] & { name: string }) {
  const others = (swaps.get()[flow] ?? []).filter((other) => other.alias !== alias);
  swaps.set({ ...swaps.get(), [flow]: swap ? [...others, swap] : others });
}

/** A name that a query can use without quotes, from a file's or a sheet's. */
export function aliasFor(flow: Flow, name: string): string {
  const words = name
    .replace(/(\.\w{2,7}){1,2}$/, "")
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["source"];
  const plain = words
    .join("_")
    .replace(/^(?!\p{L})/u, "_")
    .slice(0, 56);
  const taken = [...flow.sources, ...flow.arrivals, ...sending.get().filter((file) => file.flow === flow.id)];
  return freeName(
    plain,
    taken.map(({ alias }) => alias),
  );
}

/** It is refused if the source is no longer as `flow` has it. */
export async function readSource({ id, sources }: Flow, alias: string, body: Schemas["SourceRequest"]) {
  const version = sources.find((source) => source.alias === alias)?.version ?? "none";
  await api.PUT("/api/flows/{id}/sources/{alias}", { params: { path: { id, alias }, query: { version } }, body });
  await refreshFlow(id);
}

/** Sends a file for the source `alias`, or for a new one. */
export function sendFile(flow: Flow, file: File, alias = aliasFor(flow, file.name)) {
  const stop = new AbortController();
  const show = (progress: number) =>
    sending.set(sending.get().map((other) => (other.stop === stop ? { ...other, progress } : other)));
  sending.set([...sending.get(), { flow: flow.id, alias, name: file.name, progress: 0, stop }]);
  uploadFile(file, { signal: stop.signal, onProgress: (sent) => show(sent / Math.max(1, file.size)) })
    .then(async ({ id: upload }) => {
      if (flow.level === "edit") await readSource(flow, alias, { upload });
      else setSwap(flow.id, alias, { alias, upload, name: file.name });
    })
    .catch((failure: unknown) => {
      if (!stop.signal.aborted) toastError(failure);
    })
    .finally(() => sending.set(sending.get().filter((other) => other.stop !== stop)));
}
