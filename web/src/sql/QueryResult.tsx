import { SquareTerminal } from "lucide-react";
import type { Schemas } from "../api";
import { Callout, DataGrid, EmptyState, Key, LoadingState, StatusBar, textGrid } from "../ui";
import { MODIFIER } from "../ui/Badge";
import { plural } from "../ui/format";
import { errorWords, plainWords } from "../words";
import styles from "./sql.module.css";

interface QueryResultProps {
  isBusy: boolean;
  job: Schemas["JobState"] | undefined;
  error: Error | null;
}

export function QueryResult({ isBusy, job, error }: QueryResultProps) {
  if (isBusy) return <LoadingState label={job?.notice ? plainWords(job.notice) : "Running…"} />;
  if (!error && job?.error?.code === "cancelled") return <EmptyState title="The query was cancelled" />;
  const failure = error ?? job?.error;
  if (failure) {
    return (
      <Callout kind="error" title="The query failed" className={styles.failure}>
        <pre>{errorWords(failure)}</pre>
      </Callout>
    );
  }
  if (!job?.grid) {
    return (
      <EmptyState icon={SquareTerminal} title="Ask a question about your tables">
        <Key>{`${MODIFIER} Enter`}</Key> runs the query, or the part that is selected.
      </EmptyState>
    );
  }
  const { columns, rows, total } = job.grid;
  return (
    <>
      <DataGrid
        key={job.id}
        label="Result"
        {...textGrid(columns)}
        rowCount={rows.length}
        row={(index) => rows[index]}
        empty={<EmptyState title="No rows" />}
      />
      <StatusBar>
        <span role="status">
          {total === rows.length
            ? plural(total, "row")
            : `The first ${plural(rows.length, "row")}. The result has more.`}
        </span>
      </StatusBar>
    </>
  );
}
