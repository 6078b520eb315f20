import { History } from "lucide-react";
import { useState } from "react";
import { api, data } from "../api";
import type { TableRef } from "../table/queries";
import { DataGrid, EmptyState, ErrorState, listGrid, LoadingState, Split, usePagedRows } from "../ui";
import { count, dateTime } from "../ui/format";
import { errorWords } from "../words";
import { ImportDetails } from "./ImportDetails";
import { fileName, type PastImport } from "./queries";
import { StatusBadge, STATUSES } from "./StatusBadge";

function counted(title: string, of: keyof PastImport["rows"]) {
  return { title, align: "right", text: ({ rows }: PastImport) => (rows[of] > 0 ? count(rows[of]) : "") } as const;
}

/** The imports into one table, or all of them, beside the details of the one that is selected. */
export function HistoryList({ of, selected }: { of?: TableRef; selected?: string }) {
  const [chosen, setChosen] = useState(selected);
  const { first, grid, error, refetch } = usePagedRows({
    queryKey: ["stored", "history", of],
    fetchPage: (range, signal) => data(api.GET("/api/imports", { params: { query: { ...of, ...range } }, signal })),
    pageSize: 100,
    isChanging: ({ items }) => items.some(({ status }) => status === "running"),
  });

  if (error) return <ErrorState title="The history could not be read" error={error} onRetry={refetch} />;
  if (!first) return <LoadingState />;
  const id = chosen ?? first.items[0]?.id;
  if (!id) {
    return (
      <EmptyState icon={History} title="No imports yet">
        Each import is listed here, with its original file and a way to undo it.
      </EmptyState>
    );
  }
  return (
    <Split>
      <DataGrid
        label="Imports"
        gutterTitle="No."
        {...listGrid<PastImport>([
          { title: "File", text: fileName, width: 180 },
          !of && { title: "Table", text: ({ table }) => table, width: 150 },
          {
            title: "Status",
            width: 96,
            text: ({ status }) => STATUSES[status].label,
            render: ({ status }) => <StatusBadge status={status} />,
          },
          { title: "When", text: ({ startedAt }) => dateTime(startedAt) },
          counted("Inserted", "inserted"),
          counted("Updated", "updated"),
          counted("Rejected", "rejected"),
          !of && { title: "Connection", text: (entry) => entry.connectionName ?? entry.connection },
          { title: "Who", text: ({ user }) => user },
          { title: "Label", text: ({ label }) => label },
          { title: "Reason", text: ({ error }) => error && errorWords(error) },
        ])}
        {...grid}
        renderGutter={(_, index) => count(grid.rowCount - index)}
        rowTone={(entry) => (entry.id === id ? "selected" : undefined)}
        onSelect={(entry) => setChosen(entry.id)}
      />
      <ImportDetails id={id} onSelect={setChosen} />
    </Split>
  );
}
