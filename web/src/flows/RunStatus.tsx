import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { Table2, Undo2, Wrench, X } from "lucide-react";
import type { ReactNode } from "react";
import { importQuery, useUndo } from "../history";
import { hasRows, tableOf } from "../history/queries";
import { Button, Callout, IconButton, ProgressBar } from "../ui";
import { count, plural } from "../ui/format";
import { errorWords, plainWords } from "../words";
import styles from "./flows.module.css";
import { Refused } from "./Refused";
import type { useRun } from "./useRun";

/** The run that this page has started: its progress, its question, or its result. */
export function RunStatus({ run }: { run: ReturnType<typeof useRun> }) {
  const { job, report, failure } = run;
  const dismiss = <IconButton icon={X} size="small" label="Dismiss" onClick={run.dismiss} />;
  if (!run.isRunning && !report && !failure) return null;
  return (
    <div className={styles.status} role="status">
      {run.isRunning ? (
        <Callout title="Running" actions={job && <Button onClick={run.cancel}>Cancel</Button>}>
          {job?.notice && plainWords(job.notice)}
          <ProgressBar label="Run" value={job?.progress || undefined} />
        </Callout>
      ) : !report ? (
        <Callout kind="error" title="The flow did not run" actions={dismiss}>
          {errorWords(failure)}
        </Callout>
      ) : report.error || !report.id ? (
        <Refused
          title={report.status === "unknown" ? "The outcome is not known yet" : "Nothing was published"}
          report={report}
          onAnswer={run.answer}
        >
          <Button size="small" variant="ghost" onClick={run.dismiss}>
            {report.questions.length > 0 ? "Do not run" : "Dismiss"}
          </Button>
        </Refused>
      ) : (
        <Published id={report.id} dismiss={dismiss} />
      )}
    </div>
  );
}

/** The run as the history has it now, since it may have been undone. */
function Published({ id, dismiss }: { id: string; dismiss: ReactNode }) {
  const navigate = useNavigate();
  const undo = useUndo();
  const { data: entry } = useQuery(importQuery(id));
  if (!entry) return null;
  if (!hasRows(entry)) {
    return (
      <Callout
        title={entry.status === "undone" ? "This run has been undone" : "Nothing was changed"}
        actions={dismiss}
      />
    );
  }
  const { rows, rowsBefore, rowsAfter, openRejects } = entry;
  const table = tableOf(entry);
  return (
    <Callout
      kind="success"
      title={`Published ${plural(rows.inserted + rows.updated, "row")} to ${entry.table ?? ""}`}
      actions={
        <>
          {openRejects > 0 && (
            <Button icon={Wrench} onClick={() => void navigate({ to: "/imports/$id/rejects", params: { id } })}>
              Fix {plural(openRejects, "reject")}
            </Button>
          )}
          {!entry.undoObstacle && (
            <Button icon={Undo2} onClick={() => void undo(id)}>
              Undo
            </Button>
          )}
          {table && (
            <Button icon={Table2} onClick={() => void navigate({ to: "/table", search: table })}>
              Open table
            </Button>
          )}
          {dismiss}
        </>
      }
    >
      {rowsBefore !== undefined &&
        rowsAfter !== undefined &&
        `It had ${plural(rowsBefore, "row")} and has ${count(rowsAfter)}. `}
      {plainWords(entry.notes.join(" "))}
    </Callout>
  );
}
