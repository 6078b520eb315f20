import { useRouter } from "@tanstack/react-router";
import { useEffect } from "react";
import { createSavedStore } from "../ui/store";

/** A tab that the browser remembers. Imports' tabs are kept by the server instead. */
export interface SavedTab {
  id: string;
  kind: "settings" | "table" | "sql" | "flow" | "history" | "rejects";
  title: string;
  /** Where the user last was in it. */
  href: string;
}

export const savedTabs = createSavedStore<SavedTab[]>("tabs", []);

/** The tab that an address belongs to. */
export function tabId({ pathname, search }: { pathname: string; search: { connection?: string; table?: string } }) {
  return pathname === "/table" ? JSON.stringify([search.connection, search.table]) : pathname;
}

export function forgetTab(id: string) {
  savedTabs.set(savedTabs.get().filter((tab) => tab.id !== id));
}

/** Gives the screen that calls it a tab, which leads to the address `to` with `search`. */
export function useTab(kind: SavedTab["kind"], title: string, to: string, search: Record<string, string> = {}) {
  const id = tabId({ pathname: to, search });
  const href = to + useRouter().options.stringifySearch(search);
  useEffect(() => {
    const tabs = savedTabs.get();
    const index = tabs.findIndex((tab) => tab.id === id);
    const tab = { id, kind, title, href };
    savedTabs.set(index < 0 ? [...tabs, tab] : tabs.with(index, tab));
  }, [id, kind, title, href]);
}
