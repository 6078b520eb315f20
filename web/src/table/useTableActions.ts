import { useNavigate, useRouter } from "@tanstack/react-router";
import { Copy, Download, Eraser, FileUp, FolderInput, History, SquareTerminal, Trash2 } from "lucide-react";
import { api, download, formatChoices, queryClient, refreshStored, server, withConfirmation } from "../api";
import { eraseTable } from "../history/erase";
import { useStartImport } from "../import";
import { forgetTab, tabId } from "../shell/tabs";
import { useNewQuery } from "../sql/savedQueries";
import { copyText, toast, toastError, type MenuAction, type MenuItem } from "../ui";
import { me } from "../team";
import { moveTable } from "../team/FoldersPage";
import { tablesQuery, type TableRef } from "./queries";

/** Under its header row. */
const ROWS_IN_A_SHEET = 1_048_575;

export function downloadsOf(table: TableRef, rows = 0): MenuAction[] {
  const save = (query: Record<string, string>) => () => download("/api/table/export", { ...table, ...query });
  return [
    { label: "CSV for spreadsheets", onSelect: save({ to: "csv", forSpreadsheet: "true" }) },
    ...formatChoices(server.get().writes).map(({ value: to, label }) => ({
      label,
      ...(to === "csv" && { label: "Plain CSV", hint: "Values as they are" }),
      ...(to === "xlsx" && rows > ROWS_IN_A_SHEET && { disabled: true, hint: "Too many rows" }),
      onSelect: save({ to }),
    })),
  ];
}

/** What can be done to a table, wherever it is shown. */
export function useTableActions() {
  const router = useRouter();
  const navigate = useNavigate();
  const startImport = useStartImport();
  const newQuery = useNewQuery();

  function open(table: TableRef, view?: string) {
    void navigate({ to: "/table", search: { ...table, view } });
  }

  async function drop(table: TableRef) {
    const call = (yes: boolean) => api.DELETE("/api/table", { params: { query: { ...table, yes } } });
    if (!(await withConfirmation(call, { title: `Drop ${table.table}?`, action: "Drop table", danger: true }))) return;
    const tab = tabId({ pathname: "/table", search: table });
    if (tabId(router.state.location) === tab) await navigate({ to: "/" });
    forgetTab(tab);
    toast(`Dropped ${table.table}`);
    await refreshStored();
  }

  function menuOf(table: TableRef): MenuItem[] {
    const listed = queryClient
      .getQueryData(tablesQuery(table.connection).queryKey)
      ?.find((known) => known.table === table.table);
    const mayEdit = me.get().admin || listed?.level === "edit";
    return [
      mayEdit && { label: "Import a file into it…", icon: FileUp, onSelect: () => startImport("choose", table) },
      { label: "Query it", icon: SquareTerminal, onSelect: () => newQuery(table) },
      { label: "Show its history", icon: History, onSelect: () => open(table, "history") },
      { label: "Download as CSV", icon: Download, onSelect: () => downloadsOf(table)[0]?.onSelect() },
      { label: "Copy its name", icon: Copy, onSelect: () => copyText(table.table) },
      mayEdit &&
        me.get().team && {
          label: "Move to a folder…",
          icon: FolderInput,
          onSelect: () => void moveTable(table).catch(toastError),
        },
      mayEdit && "separator",
      me.get().admin && { label: "Erase its imports…", icon: Eraser, danger: true, onSelect: () => eraseTable(table) },
      mayEdit && {
        label: "Drop table…",
        icon: Trash2,
        danger: true,
        onSelect: () => void drop(table).catch(toastError),
      },
    ];
  }

  return { open, menuOf };
}
