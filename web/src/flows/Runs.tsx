import { useQuery } from "@tanstack/react-query";
import { Download, History } from "lucide-react";
import { useState } from "react";
import { api, data, download, type Schemas } from "../api";
import { importQuery } from "../history";
import { ImportActions } from "../history/ImportActions";
import { StatusBadge, STATUSES } from "../history/StatusBadge";
import {
  Button,
  Callout,
  DataGrid,
  EmptyState,
  ErrorState,
  listGrid,
  LoadingState,
  SidePanel,
  Split,
  usePagedRows,
} from "../ui";
import { count, dateTime } from "../ui/format";
import { errorWords } from "../words";
import styles from "./flows.module.css";

type Run = Schemas["PastRun"];

function counted(title: string, of: keyof Run["rows"]) {
  return { title, align: "right", text: ({ rows }: Run) => (rows[of] > 0 ? count(rows[of]) : "") } as const;
}

/** A flow's runs, beside the files and the query of the one that is selected. */
export function Runs({ id }: { id: string }) {
  const [chosen, setChosen] = useState<Run>();
  const { first, grid, error, refetch } = usePagedRows({
    queryKey: ["stored", "runs", id],
    fetchPage: (query, signal) => data(api.GET("/api/flows/{id}/runs", { params: { path: { id }, query }, signal })),
    pageSize: 100,
    isChanging: ({ items }) => items.some(({ status }) => status === "running"),
  });
  if (error) return <ErrorState title="The runs could not be read" error={error} onRetry={refetch} />;
  if (!first) return <LoadingState />;
  const run = first.items.find((each) => each.id === chosen?.id) ?? chosen ?? first.items[0];
  if (!run) return <EmptyState icon={History} title="This flow has not run yet" />;
  return (
    <Split>
      <DataGrid
        label="Runs"
        gutterTitle="No."
        {...listGrid<Run>([
          { title: "When", text: ({ startedAt }) => dateTime(startedAt) },
          {
            title: "Status",
            width: 96,
            text: ({ status }) => STATUSES[status].label,
            render: ({ status }) => <StatusBadge status={status} />,
          },
          { title: "Who", text: ({ user }) => user },
          { title: "Table", text: ({ table }) => table },
          counted("Inserted", "inserted"),
          counted("Updated", "updated"),
          counted("Rejected", "rejected"),
          { title: "Files", text: ({ files }) => files.map(({ name }) => name).join(", ") },
        ])}
        {...grid}
        renderGutter={(_, index) => count(grid.rowCount - index)}
        rowTone={(each) => (each.id === run.id ? "selected" : undefined)}
        onSelect={setChosen}
      />
      <RunDetails flow={id} run={run} />
    </Split>
  );
}

function RunDetails({ flow, run }: { flow: string; run: Run }) {
  // It is refused to someone who may view the flow but not its table.
  const { data: entry } = useQuery(importQuery(run.id));
  return (
    <SidePanel label="Run details">
      <h2>{dateTime(run.startedAt)}</h2>
      {entry && <ImportActions entry={entry} />}
      {run.error && <Callout kind="warning">{errorWords(run.error)}</Callout>}
      {run.files.map(({ id, alias, name }) => (
        <Button key={alias} icon={Download} onClick={() => download(`/api/flows/${flow}/files/${id}`)}>
          <span className="truncate">
            {alias}: {name}
          </span>
        </Button>
      ))}
      <pre className={styles.pastQuery}>{run.sql}</pre>
    </SidePanel>
  );
}
