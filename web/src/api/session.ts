import { createSavedStore, createStore } from "../ui/store";

const token = createSavedStore("token", "");

/** Whether the server has turned this browser away. */
export const isSignedOut = createStore(false);

/** Moves the token of the printed link out of the address, where it could be seen, copied or bookmarked. */
export function takeTokenFromLink(): boolean {
  const given = /^#token=(.+)/.exec(location.hash)?.[1];
  if (!given) return false;
  token.set(decodeURIComponent(given));
  history.replaceState(history.state, "", location.pathname + location.search);
  return true;
}

export function setToken(issued: string) {
  token.set(issued);
}

export function authHeaders(): Record<string, string> {
  return { Authorization: `Bearer ${token.get()}` };
}
