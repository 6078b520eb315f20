import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { CircleCheck, Download } from "lucide-react";
import { useState } from "react";
import { api, data, download, type Schemas } from "../api";
import { ConnectionMarks } from "../connections";
import { fileName, importQuery, tableOf } from "../history/queries";
import { useTab } from "../shell/tabs";
import { Button, Callout, Chip, EmptyState, ErrorState, Key, Spinner } from "../ui";
import { Screen, Spacer, Split, StatusBar, Toolbar } from "../ui";
import { count, plural } from "../ui/format";
import { BulkFixes } from "./BulkFixes";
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
  const { isFixing } = useFixes(importId);
  const retry = useRetry(importId);
  const table = entry && tableOf(entry);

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
        summary.rows > 0 && (
          <>
            <Button icon={Download} onClick={() => download(`/api/imports/${importId}/rejects.csv`)}>
              Save as CSV
            </Button>
            {summary.fixable && entry?.mayChange && (
              <Button
                variant="primary"
                disabled={summary.fixedRows === 0}
                busy={isFixing || retry.isBusy}
                onClick={() => retry.start({})}
              >
                Import {count(summary.fixedRows)} fixed
              </Button>
            )}
          </>
        )
      }
    >
      <RetryOutcome retry={retry} />
      {error ? (
        <ErrorState title="The rejects could not be read" error={error} onRetry={refetch} />
      ) : summary?.columns.length !== 0 ? (
        <Rejects
          importId={importId}
          summary={summary}
          editable={summary?.fixable === true && entry?.mayChange === true && !retry.isBusy}
        />
      ) : (
        <EmptyState
          icon={CircleCheck}
          title="No rejects are left"
          actions={table && <Button onClick={() => void navigate({ to: "/table", search: table })}>Open table</Button>}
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
}

function Rejects({ importId, summary, editable }: RejectsProps) {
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
        {canFix && <BulkFixes importId={importId} columns={filter ? [filter] : columns} disabled={!editable} />}
      </Split>
      <StatusBar>
        {summary && `${plural(summary.rows, "row is", "rows are")} not in the table`}
        <Spacer />
        {canFix && (
          <>
            <Hint keyName="Enter">edit and save</Hint>
            <Hint keyName="Esc">discard</Hint>
            <Hint keyName="Delete">set to NULL</Hint>
          </>
        )}
      </StatusBar>
    </>
  );
}

function Hint({ keyName, children }: { keyName: string; children: string }) {
  return (
    <span className={styles.hint}>
      <Key>{keyName}</Key> {children}
    </span>
  );
}
