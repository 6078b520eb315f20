import { onlineManager } from "@tanstack/react-query";
import { createStore } from "../ui/store";

const RETRY_MS = 1000;

export const isReachable = createStore(true);

// Queries wait for the server, not for the internet: it may well be on this computer.
onlineManager.setEventListener((setOnline) => isReachable.subscribe(() => setOnline(isReachable.get())));

/** Notes that the server gave no answer, and keeps asking until it does. */
export async function awaitServer() {
  if (!isReachable.get()) return;
  isReachable.set(false);
  while (!(await isHealthy())) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  isReachable.set(true);
}

function isHealthy(): Promise<boolean> {
  return fetch("/health", { cache: "no-store" }).then(
    (response) => response.ok,
    () => false,
  );
}
