import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { CircleCheck, Download } from "lucide-react";
import { useState, type ReactNode } from "react";
import { api, data, download, type Schemas } from "../api";
import { ConnectionMarks } from "../connections";
import { fileName, importQuery, tableOf } from "../history/queries";
import { useTab } from "../shell/tabs";
import { Button, Callout, Chip, EmptyState, ErrorState, Key, Spinner } from "../ui";
import { Screen, Spacer, Split, StatusBar, Toolbar } from "../ui";
import { plural } from "../ui/format";
import { BulkFixes } from "./BulkFixes";
import { ImportButton } from "./ImportButton";
import styles from "./rejects.module.css";
import { RejectsGrid } from "./RejectsGrid";
import { RetryOutcome } from "./RetryOutcome";
import { rejectsKey, useFixes } from "./useFixes";
import { useRetry } from "./useRetry";

export function RejectsScreen({ importId }: { importId: string }) {
  const navigate = useNavigate();
  const entry = useQuery(importQuery(importId)).data;
  const {
    data: summary,
    error,
    refetch,
  } = useQuery({
    queryKey: [...rejectsKey(importId), "summary"],
    queryFn: () => data(api.GET("/api/imports/{id}/rejects/summary", { params: { path: { id: importId } } })),
  });
  const title = entry ? `Rejects of ${fileName(entry)}` : "Rejects";
  useTab("rejects", title, `/imports/${importId}/rejects`);

  const retry = useRetry(importId);
  const table = entry && tableOf(entry);
  const mayFix = summary?.fixable === true && entry?.mayChange === true;
  const restore = mayFix && <RestoreButton importId={importId} rows={summary.discardedRows} />;

  return (
    <Screen
      title={title}
      about={
        <>
          <span className="truncate">{entry?.table}</span>
          <ConnectionMarks name={entry?.connectionName} />
        </>
      }
      actions={
        summary !== undefined &&
        summary.rows > 0 &&
        !entry?.retryOf && (
          <>
            <Button icon={Download} onClick={() => download(`/api/imports/${importId}/rejects.csv`)}>
              Save as CSV
            </Button>
            {mayFix && <ImportButton {...{ importId, summary, retry }} />}
          </>
        )
      }
    >
      <RetryOutcome retry={retry} />
      {error ? (
        <ErrorState title="The rejects could not be read" error={error} onRetry={refetch} />
      ) : summary?.columns.length !== 0 ? (
        <Rejects importId={importId} summary={summary} editable={mayFix && !retry.isBusy} restore={restore} />
      ) : (
        <EmptyState
          icon={CircleCheck}
          title="No rejects are left"
          actions={
            <>
              {table && <Button onClick={() => void navigate({ to: "/table", search: table })}>Open table</Button>}
              {restore}
            </>
          }
        />
      )}
    </Screen>
  );
}

interface RejectsProps {
  importId: string;
  /** With very many rejects it comes well after their first page, which does not wait for it. */
  summary: Schemas["RejectSummary"] | undefined;
  editable: boolean;
  restore: ReactNode;
}

function Rejects({ importId, summary, editable, restore }: RejectsProps) {
  const [chosen, setChosen] = useState<number>();
  const columns = summary?.columns ?? [];
  const filter = columns.find(({ index }) => index === chosen);
  const total = summary?.columns.reduce((sum, column) => sum + column.count, 0);
  const canFix = summary?.fixable && summary.rows > 0;
  return (
    <>
      {summary?.fixable === false && (
        <Callout className={styles.notice}>
          The other rows of this import are not in the table, so its rejects can only be read. Correct the file, or
          import it again and keep the bad rows as rejects.
        </Callout>
      )}
      <Toolbar>
        <Chip selected={!filter} count={total} onClick={() => setChosen(undefined)}>
          All
        </Chip>
        {!summary && <Spinner label="Counting" />}
        {columns.map((column) => (
          <Chip
            key={column.index}
            selected={column === filter}
            count={column.count}
            onClick={() => setChosen(column.index)}
          >
            {column.column ?? "Whole rows"}
          </Chip>
        ))}
      </Toolbar>
      <Split>
        <RejectsGrid key={filter?.index} {...{ importId, summary, editable }} index={filter?.index} />
        {canFix && (
          <BulkFixes
            importId={importId}
            columns={filter ? [filter] : columns}
            heldRows={summary.heldRows}
            disabled={!editable}
          />
        )}
      </Split>
      <StatusBar>
        {summary && `${plural(summary.rows, "row is", "rows are")} not in the table`}
        {restore}
        <Spacer />
        {canFix && (
          <>
            <Hint keyName="Enter">edit and save</Hint>
            <Hint keyName="Esc">cancel the edit</Hint>
            <Hint keyName="Delete">set to NULL</Hint>
          </>
        )}
      </StatusBar>
    </>
  );
}

function RestoreButton({ importId, rows }: { importId: string; rows: number }) {
  const { fix } = useFixes(importId);
  return (
    rows > 0 && (
      <Button size="small" variant="ghost" onClick={() => fix({ restore: true })}>
        Restore {plural(rows, "discarded row")}
      </Button>
    )
  );
}

function Hint({ keyName, children }: { keyName: string; children: string }) {
  return (
    <span className={styles.hint}>
      <Key>{keyName}</Key> {children}
    </span>
  );
}
