import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { ChevronDown, Ellipsis, FileUp, Folder, RefreshCw, Table2 } from "lucide-react";
import { hasCode, refreshStored } from "../api";
import { ConnectionMarks } from "../connections";
import { HistoryList } from "../history/HistoryList";
import { useStartImport } from "../import";
import { dropTarget } from "../shell/FileDrop";
import { useTab } from "../shell/tabs";
import { useFolders, useMe } from "../team";
import { Badge, Button, EmptyState, ErrorState, IconButton, LoadingState, Menu } from "../ui";
import { Screen, SegmentedControl, Spacer, Toolbar } from "../ui";
import { plural } from "../ui/format";
import { tableQuery, tablesQuery, type TableRef } from "./queries";
import { TableColumns } from "./TableColumns";
import { TableRows } from "./TableRows";
import { TableRules } from "./TableRules";
import styles from "./TableScreen.module.css";
import { downloadsOf, useTableActions } from "./useTableActions";

const VIEWS = [
  { value: "rows", label: "Rows" },
  { value: "columns", label: "Columns" },
  { value: "rules", label: "Rules and recipe" },
  { value: "history", label: "History" },
];

export function TableScreen({ connection, table, view: asked }: TableRef & { view?: string }) {
  const ref = { connection, table };
  const view = VIEWS.find(({ value }) => value === asked)?.value ?? "rows";
  useTab("table", table, "/table", { ...ref, view });
  const navigate = useNavigate();
  const startImport = useStartImport();
  const { menuOf } = useTableActions();
  const { data, error, refetch, isFetching } = useQuery(tableQuery(ref));
  const listed = useQuery(tablesQuery(connection)).data?.find((known) => known.table === table);
  const folder = useFolders().data?.find(({ id }) => id === listed?.folder);
  const mayEdit = useMe().admin || listed?.level === "edit";
  const described = error ? undefined : data;

  function content() {
    if (view === "history") return <HistoryList of={ref} />;
    if (hasCode(error, "not_found")) {
      return (
        <EmptyState icon={Table2} title="This table is not there">
          It was dropped, the import that made it was undone, or its connection was removed.
        </EmptyState>
      );
    }
    if (error) return <ErrorState title="The table could not be read" error={error} onRetry={refetch} />;
    if (view === "rows") return <TableRows of={ref} />;
    if (!described) return <LoadingState />;
    return view === "columns" ? <TableColumns table={described} /> : <TableRules of={ref} table={described} />;
  }

  return (
    <div className={styles.target} {...dropTarget(ref)}>
      <Screen
        title={table}
        about={
          <>
            <span className="truncate">{connection}</span>
            <ConnectionMarks name={connection} />
            {folder && <Badge icon={Folder}>{folder.name}</Badge>}
          </>
        }
        actions={
          <>
            <Menu items={downloadsOf(ref, described?.rows)}>
              <Button disabled={Boolean(error)}>
                Download <ChevronDown aria-hidden />
              </Button>
            </Menu>
            {mayEdit && (
              <Button variant="primary" icon={FileUp} onClick={() => startImport("choose", ref)}>
                Upload the next file
              </Button>
            )}
            <Menu items={menuOf(ref)}>
              <IconButton icon={Ellipsis} label="More" disabled={Boolean(error)} />
            </Menu>
          </>
        }
      >
        <Toolbar>
          <SegmentedControl
            label="View"
            options={VIEWS}
            value={view}
            onChange={(view) => void navigate({ to: "/table", search: { ...ref, view }, replace: true })}
          />
          <Spacer />
          {described && (
            <span className="muted">
              {described.rows !== undefined && `${plural(described.rows, "row")} · `}
              {plural(described.columns.length, "column")}
            </span>
          )}
          <IconButton icon={RefreshCw} label="Refresh" busy={isFetching} onClick={() => void refreshStored()} />
        </Toolbar>
        {content()}
      </Screen>
    </div>
  );
}
