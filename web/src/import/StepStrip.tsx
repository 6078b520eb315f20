import { Check, ChevronRight, CircleAlert, CircleHelp } from "lucide-react";
import type { ReactNode } from "react";
import { Spinner } from "../ui";
import * as format from "../ui/format";
import { valueLabel } from "../words";
import { stepOf } from "./answers";
import { readingOf, splitTable, STEPS, type Step } from "./model";
import { NextAction } from "./NextAction";
import styles from "./StepStrip.module.css";
import type { Wizard } from "./useWizard";

type Standing = "waiting" | "busy" | "settled" | "asks" | "fails";

const MARKS: Record<Standing, ReactNode> = {
  waiting: null,
  busy: <Spinner />,
  settled: <Check aria-hidden />,
  asks: <CircleHelp aria-hidden />,
  fails: <CircleAlert aria-hidden />,
};

const SUMMARIES: Record<Step, (wizard: Wizard) => [Standing, string]> = {
  file({ upload, draft, isUploaded, review, outcome }) {
    const sheet = review && readingOf(review).sheet;
    const words = [draft.entry ?? upload.name, sheet, format.bytes(upload.size)].filter(Boolean).join(" · ");
    const isUnread = review?.fields.length === 0;
    return [!isUploaded ? "busy" : isUnread ? "fails" : (review ?? outcome) ? "settled" : "waiting", words];
  },
  map({ review, outcome, choices }) {
    const { table, columns = [], mode = "append" } = outcome ?? review?.report ?? {};
    if (!table) return ["waiting", ""];
    const isNew = !outcome && !review?.table;
    const words = [
      splitTable(table).name,
      isNew ? "new table" : choices.has("supersede") ? "replace an import" : valueLabel("mode", mode).toLowerCase(),
    ];
    return [columns.length > 0 ? "settled" : "waiting", words.join(" · ")];
  },
  check({ checked, isChecking, checkJob, outcome, isSettled }) {
    const report = outcome ?? checked?.report;
    if (isChecking) return ["busy", `Checking every row… ${checkJob ? `${Math.floor(checkJob.progress * 100)}%` : ""}`];
    if (!report) return isSettled ? ["settled", ""] : ["waiting", "Not checked yet"];
    const { read, rejected } = report.rows;
    const counts = `${format.count(read - rejected)} good · ${format.count(rejected)} bad`;
    const fails = !outcome && report.error !== undefined;
    return [fails ? "fails" : "settled", fails && read === 0 ? "Stopped" : counts];
  },
  import({ run, outcome }) {
    if (run.isRunning) return ["busy", `${Math.floor((run.job?.progress ?? 0) * 100)}%`];
    if (!outcome) return ["waiting", ""];
    return [outcome.error ? "fails" : "settled", format.capitalised(outcome.status)];
  },
};

/** The four steps with what each has settled, and after them the next thing to do. */
export function StepStrip({ wizard }: { wizard: Wizard }) {
  const unseen = wizard.draft.answers.filter(({ seen }) => !seen);
  return (
    <div className={styles.strip}>
      <nav aria-label="Steps">
        <ol>
          {STEPS.map((step, index) => {
            const [own, summary] = SUMMARIES[step](wizard);
            const standing = unseen.some(({ question }) => stepOf(question) === step) ? "asks" : own;
            return (
              <li key={step}>
                {index > 0 && <ChevronRight aria-hidden />}
                <button
                  type="button"
                  aria-current={step === wizard.step ? "step" : undefined}
                  disabled={!wizard.isUploaded || (step === "import" && !wizard.draft.job)}
                  onClick={() => wizard.goTo(step)}
                >
                  <span className={styles.mark} data-standing={standing} aria-hidden>
                    {MARKS[standing] ?? index + 1}
                  </span>
                  <strong>{format.capitalised(step)}</strong>{" "}
                  <small className="truncate figures" title={summary}>
                    {summary || "—"}
                  </small>
                </button>
              </li>
            );
          })}
        </ol>
      </nav>
      <NextAction wizard={wizard} />
    </div>
  );
}
