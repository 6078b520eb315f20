import { useQueries } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { FileUp, History, House, Plus, Settings, SquareTerminal, Table2, Workflow, X } from "lucide-react";
import { addConnection, connectionActions, useConnections } from "../connections";
import { useFlows, useNewFlow } from "../flows";
import { useStartImport } from "../import";
import { selectedTable } from "../sidebar/treeState";
import { useNewQuery } from "../sql/savedQueries";
import { tablesQuery } from "../table/queries";
import { useOpenTable } from "../table/useOpenTable";
import { useMe } from "../team";
import type { MenuAction } from "../ui";
import { useStore } from "../ui/store";
import { theme, THEMES } from "./theme";
import { useTabs } from "./useTabs";

/** What the palette offers, by heading. While it is shut that is nothing, and no database is asked for its tables. */
export function useCommands(isOpen: boolean): Record<string, MenuAction[]> {
  const navigate = useNavigate();
  const startImport = useStartImport();
  const newQuery = useNewQuery();
  const newFlow = useNewFlow();
  const flows = useFlows().data ?? [];
  const { tabs, current, close } = useTabs();
  const connections = useConnections().data ?? [];
  const listings = useQueries({ queries: connections.map(({ name }) => ({ ...tablesQuery(name), enabled: isOpen })) });
  const open = useOpenTable();
  const selected = useStore(selectedTable);
  const { admin, mayUpload } = useMe();
  if (!isOpen) return {};

  const isSame = selected?.connection === open?.connection && selected?.table === open?.table;
  const targets = (isSame ? [open] : [selected, open]).filter((table) => table !== undefined).filter(() => mayUpload);
  return {
    Actions: [
      ...targets.map((into) => ({
        label: `Import a file into ${into.table}…`,
        hint: into.connection,
        icon: FileUp,
        onSelect: () => startImport("choose", into),
      })),
      ...(mayUpload ? [{ label: "Import a file…", icon: FileUp, onSelect: () => startImport("choose") }] : []),
      { label: "New SQL query", icon: SquareTerminal, onSelect: () => newQuery() },
      ...(mayUpload ? [{ label: "New flow…", icon: Workflow, onSelect: newFlow }] : []),
      { label: "Show the history", icon: History, onSelect: () => void navigate({ to: "/history" }) },
      ...(admin ? [{ label: "Add a connection…", icon: Plus, onSelect: addConnection }] : []),
      { label: "Settings", icon: Settings, onSelect: () => void navigate({ to: "/settings" }) },
      current
        ? { label: "Close this tab", icon: X, onSelect: () => close(current) }
        : { label: "Go home", icon: House, onSelect: () => void navigate({ to: "/" }) },
    ],
    Tables: connections.flatMap(({ name: connection }, index) =>
      (listings[index]?.data ?? []).map(({ table }) => ({
        label: table,
        hint: connection,
        icon: Table2,
        onSelect: () => void navigate({ to: "/table", search: { connection, table } }),
      })),
    ),
    Flows: flows.map(({ id, name }) => ({
      label: name,
      icon: Workflow,
      onSelect: () => void navigate({ to: "/flows/$id", params: { id } }),
    })),
    Tabs: tabs.map(({ title, icon, href }) => ({ label: title, icon, onSelect: () => void navigate({ href }) })),
    Connections: connections.flatMap((connection) =>
      connectionActions(connection).map((action) => ({
        ...action,
        label: action.label.replace(/…?$/, (dots) => ` ${connection.name}${dots}`),
      })),
    ),
    Theme: THEMES.map(({ value, label, icon }) => ({ label, icon, hint: "Theme", onSelect: () => theme.set(value) })),
  };
}
