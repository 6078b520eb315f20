import { useNavigate } from "@tanstack/react-router";
import { FileUp, History } from "lucide-react";
import { useStartImport } from "../import";
import type { MenuAction } from "../ui";
import { theme, THEMES } from "./theme";
import { useTabs } from "./useTabs";

/** What the palette offers, by heading. */
export function useCommands(): Record<string, MenuAction[]> {
  const navigate = useNavigate();
  const startImport = useStartImport();
  const { tabs } = useTabs();
  return {
    Actions: [
      { label: "Import a file…", icon: FileUp, onSelect: () => startImport("choose") },
      { label: "Show the history", icon: History, onSelect: () => void navigate({ to: "/history" }) },
    ],
    Tabs: tabs.map(({ title, icon, href }) => ({ label: title, icon, onSelect: () => void navigate({ href }) })),
    Theme: THEMES.map(({ value, label, icon }) => ({ label, icon, hint: "Theme", onSelect: () => theme.set(value) })),
  };
}
