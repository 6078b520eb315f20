import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { CircleCheck, Undo2, Wrench } from "lucide-react";
import { importQuery, useUndo } from "../../history";
import { Button, Callout, ErrorState, LoadingState, ProgressBar } from "../../ui";
import * as format from "../../ui/format";
import { errorWords, plainWords } from "../../words";
import { Notes } from "../Notes";
import type { Wizard } from "../useWizard";
import wizardStyles from "../wizard.module.css";
import { FlowPicture } from "./FlowPicture";
import styles from "./result.module.css";

export function ResultStep({ wizard }: { wizard: Wizard }) {
  const { run, outcome, draft } = wizard;
  if (outcome?.id) return <Result wizard={wizard} id={outcome.id} />;
  if (!run.isRunning) return <ErrorState title="The import did not run" error={run.error ?? run.job?.error} />;
  const { progress = 0, notice, state } = run.job ?? {};
  const doing =
    state === "queued"
      ? "Waiting for other imports."
      : progress < 1
        ? "It goes on if you close this tab."
        : "Committing…";
  return (
    <div className={wizardStyles.working}>
      <strong className="truncate">Importing {draft.title}</strong>
      <ProgressBar label="Import" value={progress > 0 ? progress : undefined} />
      <p className="muted">{notice ? plainWords(notice) : doing}</p>
      <Button onClick={run.cancel}>Cancel</Button>
    </div>
  );
}

/** The import as the history has it now, since it may have been undone or had its rejects loaded. */
function Result({ wizard, id }: { wizard: Wizard; id: string }) {
  const navigate = useNavigate();
  const undo = useUndo();
  const { data: entry, error, refetch } = useQuery(importQuery(id));
  if (!entry) return error ? <ErrorState error={error} onRetry={refetch} /> : <LoadingState />;

  const { status, rows, table = "", openRejects, retryOf, undoObstacle } = entry;
  const hasRows = status === "done" || status === "partial";
  return (
    <div className={styles.result}>
      {status === "done" && (
        <header>
          <CircleCheck aria-hidden />
          <h2>
            Imported {format.plural(rows.inserted + rows.updated, "row")} into {table}
          </h2>
          <p className="muted">
            {format.plural(rows.read, "row")} read and checked in {format.duration(entry.seconds)}
          </p>
        </header>
      )}
      {status === "undone" && (
        <Callout
          title="This import has been undone"
          actions={<Button onClick={() => wizard.goTo("check", true)}>Import the file again</Button>}
        >
          Its rows are gone from {table}, and those that it had changed are back.
        </Callout>
      )}
      {status === "superseded" && (
        <Callout title="This import has been superseded">A later import has swapped its rows in {table}.</Callout>
      )}
      {entry.error && (
        <Callout
          kind={status === "cancelled" ? "info" : "error"}
          title={
            status === "partial"
              ? "Only some rows were imported"
              : status === "unknown"
                ? "The outcome is not known yet"
                : "Nothing was imported"
          }
        >
          {errorWords(entry.error)}
        </Callout>
      )}
      {hasRows && <FlowPicture report={entry} />}
      <div className={styles.actions}>
        {openRejects > 0 && status !== "undone" && (
          <Button icon={Wrench} onClick={() => void navigate({ to: "/imports/$id/rejects", params: { id } })}>
            {status === "done" ? "Fix" : "See"} {format.plural(openRejects, "reject")}
          </Button>
        )}
        {retryOf && rows.rejected > 0 && hasRows && (
          <Button icon={Wrench} onClick={() => void navigate({ to: "/imports/$id/rejects", params: { id: retryOf } })}>
            Fix the remaining rejects
          </Button>
        )}
        {hasRows && !undoObstacle && (
          <Button icon={Undo2} onClick={() => void undo(id)}>
            Undo
          </Button>
        )}
      </div>
      {hasRows && (
        <Notes notes={[...(undoObstacle ? [`This import cannot be undone: ${undoObstacle}.`] : []), ...entry.notes]} />
      )}
    </div>
  );
}
