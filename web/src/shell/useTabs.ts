import { useLocation, useNavigate } from "@tanstack/react-router";
import { FileUp, FileX, History, Settings, SquareTerminal, Table2, Workflow, type LucideIcon } from "lucide-react";
import { useCloseImport, useImportTabs } from "../import";
import { toastError } from "../ui";
import { useStore } from "../ui/store";
import { forgetTab, savedTabs, tabId } from "./tabs";

const ICONS = {
  settings: Settings,
  table: Table2,
  sql: SquareTerminal,
  flow: Workflow,
  history: History,
  rejects: FileX,
};

export interface Tab {
  id: string;
  title: string;
  href: string;
  icon: LucideIcon;
  busy: boolean;
  /** The import that it shows, if it shows one. */
  draft?: string;
}

/** The open tabs, imports first. */
export function useTabs() {
  const navigate = useNavigate();
  const closeImport = useCloseImport();
  const currentId = useLocation({ select: tabId });
  const tabs: Tab[] = [
    ...useImportTabs().map(({ id, title, busy }) => {
      const href = `/drafts/${id}`;
      return { id: href, href, title, busy, icon: FileUp, draft: id };
    }),
    ...useStore(savedTabs).map((tab) => ({ ...tab, icon: ICONS[tab.kind], busy: false })),
  ];

  async function close(closed: Tab[]) {
    if (closed.some(({ id }) => id === currentId)) {
      const index = tabs.findIndex(({ id }) => id === currentId);
      const neighbours = [...tabs.slice(index), ...tabs.slice(0, index).reverse()];
      await navigate({ href: neighbours.find((tab) => !closed.includes(tab))?.href ?? "/" });
    }
    for (const { id, draft } of closed) {
      if (draft) await closeImport(draft);
      else forgetTab(id);
    }
  }

  return {
    tabs,
    current: tabs.find(({ id }) => id === currentId),
    close: (...closed: Tab[]) => void close(closed).catch(toastError),
  };
}
