import { useNavigate } from "@tanstack/react-router";
import { ArrowRight } from "lucide-react";
import { useConnection } from "../connections";
import { Button } from "../ui";
import * as format from "../ui/format";
import { stepOf } from "./answers";
import { useRun } from "./useRun";
import type { Wizard } from "./useWizard";

interface Action {
  label: string;
  /** Without it, the action cannot be taken now. */
  run?: () => void;
  busy?: boolean;
}

function answering({ draft, step, goTo, markSeen }: Wizard): Action | undefined {
  const unseen = draft.answers.filter(({ seen }) => !seen);
  const here = unseen.filter(({ question }) => stepOf(question) === step);
  if (here.length > 0)
    return { label: here.length > 1 ? "Confirm answers" : "Confirm answer", run: () => markSeen(here) };
  const [first] = unseen;
  return (
    first && { label: `Review ${format.plural(unseen.length, "question")}`, run: () => goTo(stepOf(first.question)) }
  );
}

function checking({
  checked,
  isChecking,
  parts,
  previewError,
  check,
  step,
  goTo,
  edit,
  choices,
}: Wizard): Action | undefined {
  if (previewError) return { label: "Import" };
  if (isChecking || (checked && !parts.isKnown)) return { label: "Checking…", busy: true };
  if (!checked) return { label: "Check every row", run: check };
  const { error, rows } = checked.report;
  if (error?.code !== "bad_rows") return error && { label: "Import" };
  const bad = format.plural(rows.rejected, "bad row");
  if (step !== "check")
    return { label: rows.rejected ? `Review ${bad}` : "Review bad cells", run: () => goTo("check") };
  const maySkip = (choices.get("bad-rows") ?? "stop") === "stop" && rows.rejected < rows.read;
  return maySkip
    ? { label: `Set ${bad} aside`, run: () => edit((all) => all.set("bad-rows", "skip")) }
    : { label: "Import" };
}

/** The one button that leads on, whatever the step. */
export function NextAction({ wizard }: { wizard: Wizard }) {
  const { id, draft, checked, outcome, run } = wizard;
  const navigate = useNavigate();
  const starting = useRun(id, draft);
  const connection = useConnection(draft.connection);

  function next(): Action {
    if (!wizard.isUploaded) return { label: "Import" };
    if (run.isRunning) return { label: "Importing…", busy: true };
    if (draft.job) {
      const table = outcome?.status === "done" ? outcome.table : undefined;
      if (!table) return { label: "Back to the check", run: () => wizard.goTo("check", true) };
      return {
        label: "Open table",
        run: () => void navigate({ to: "/table", search: { connection: draft.connection, table } }),
      };
    }
    const earlier = answering(wizard) ?? checking(wizard);
    if (earlier || !checked || !connection) return earlier ?? { label: "Import" };
    return {
      label: `Import ${format.plural(checked.report.rows.inserted + checked.report.rows.updated, "row")}`,
      run: connection.locked ? undefined : () => starting.mutate({ checked, connection }),
      busy: starting.isPending,
    };
  }

  const action = next();
  const isAlarming = connection?.production && !draft.job && action.label.startsWith("Import");
  return (
    <Button
      variant={isAlarming ? "danger" : "primary"}
      size="large"
      busy={action.busy}
      disabled={!action.run && !action.busy}
      onClick={action.run}
    >
      {action.label}
      {action.run && !action.busy && <ArrowRight aria-hidden />}
    </Button>
  );
}
