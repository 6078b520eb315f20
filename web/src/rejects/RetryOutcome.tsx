import { ApiError, hasCode } from "../api";
import { Button, Callout, ProgressBar } from "../ui";
import { capitalised, plural } from "../ui/format";
import { errorWords, plainWords } from "../words";
import styles from "./rejects.module.css";
import type { useRetry } from "./useRetry";

/** How the import of the fixed rows is going, or went. */
export function RetryOutcome({ retry }: { retry: ReturnType<typeof useRetry> }) {
  const { running, report, error } = retry;
  if (running) {
    return (
      <Callout
        className={styles.notice}
        title={running.notice ? plainWords(running.notice) : "Importing the fixed rows…"}
        actions={
          <Button size="small" onClick={running.cancel}>
            Cancel
          </Button>
        }
      >
        <ProgressBar className={styles.progress} label="Progress" value={running.progress} />
      </Callout>
    );
  }
  const [question] = error instanceof ApiError ? error.questions : [];
  if (question) {
    const answers = question.answers.map(({ option, value, meaning }) => (
      <Button key={meaning} size="small" onClick={() => retry.start({ ...retry.answers, [option]: [value ?? "true"] })}>
        {capitalised(meaning)}
      </Button>
    ));
    return (
      <Callout kind="question" className={styles.notice} actions={answers}>
        {plainWords(question.text)}
      </Callout>
    );
  }
  if (error) {
    return (
      <Callout kind={hasCode(error, "cancelled") ? "info" : "error"} className={styles.notice}>
        {errorWords(error)}
      </Callout>
    );
  }
  if (!report) return null;
  const { inserted, updated, rejected } = report.rows;
  return (
    <div role="status">
      <Callout kind="success" className={styles.notice}>
        Imported {plural(inserted + updated, "fixed row")}.
        {rejected > 0 && ` ${plural(rejected, "row still fails", "rows still fail")}.`}
      </Callout>
    </div>
  );
}
