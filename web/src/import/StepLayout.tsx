import type { ReactNode } from "react";
import { useConnection } from "../connections";
import { Button, Callout, SegmentedControl, Select } from "../ui";
import * as format from "../ui/format";
import { errorWords, plainWords, suggestionsIn } from "../words";
import { chosenAnswer, inZone, isConfirmation, stepOf, ZONES } from "./answers";
import { Suggestions } from "./Notes";
import type { StepProps, Wizard } from "./useWizard";
import styles from "./wizard.module.css";

const MENDED_ON_MAP = [
  "required_column",
  "key",
  "type_change",
  "strict_headers",
  "null_limit",
  "append_only",
  "forbidden",
  "other_folder",
];

/** A step's screen: what stands in the import's way, the step's own content, and its settings at the side. */
export function StepLayout({ wizard, review, side, children }: StepProps & { side: ReactNode; children: ReactNode }) {
  return (
    <div className={styles.step}>
      <div className={styles.content}>
        <div className={styles.notices}>
          {wizard.isSettled ? (
            <Callout>This import has been started, so its settings can only be read.</Callout>
          ) : (
            <>
              <Obstacles wizard={wizard} review={review} />
              <Questions wizard={wizard} />
            </>
          )}
        </div>
        {children}
      </div>
      <aside className={styles.side} aria-label="Settings">
        <fieldset disabled={wizard.isSettled}>{side}</fieldset>
      </aside>
    </div>
  );
}

export function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className={styles.section}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** Settings that few files need. */
export function More({ title, children }: { title: string; children: ReactNode }) {
  return (
    <details className={styles.more}>
      <summary>{title}</summary>
      <div>{children}</div>
    </details>
  );
}

function Obstacles({ wizard, review }: StepProps) {
  const { draft, current, previewError, checkError, edit } = wizard;
  const isLocked = useConnection(draft.connection)?.locked;
  const { error, questions } = review.report;
  const confirmation = questions.find(isConfirmation);
  const isBeingAnswered = questions.some(
    ({ text }) => !current || !draft.answers.some(({ question }) => question.text === text),
  );
  const failure =
    previewError ?? checkError ?? (error?.code === "bad_rows" || confirmation || isBeingAnswered ? undefined : error);
  return (
    <>
      {isLocked && (
        <Callout kind="warning" title={`The connection ${draft.connection} is locked`}>
          Files can be checked against it, but nothing is imported until it is unlocked in the sidebar.
        </Callout>
      )}
      {failure && (
        <Callout
          kind="error"
          title={failure === checkError ? "The check did not finish" : "This stops the import"}
          actions={
            wizard.step !== "map" && MENDED_ON_MAP.includes(error?.code ?? "") ? (
              <Button onClick={() => wizard.goTo("map")}>Go to Map</Button>
            ) : (
              suggestionsIn(failure.message).length > 0 && <Suggestions wizard={wizard} message={failure.message} />
            )
          }
        >
          {errorWords(failure)}
        </Callout>
      )}
      {confirmation && (
        <Callout
          kind="warning"
          actions={confirmation.answers
            .filter(({ option }) => option !== "skip-imported")
            .map((answer) => (
              <Button key={answer.meaning} onClick={() => edit((choices) => choices.answer(answer))}>
                {format.capitalised(answer.meaning)}
              </Button>
            ))}
        >
          {plainWords(confirmation.text)}
        </Callout>
      )}
    </>
  );
}

function Questions({ wizard }: { wizard: Wizard }) {
  return wizard.draft.answers
    .filter(({ question }) => stepOf(question) === wizard.step)
    .map((entry) => (
      <Callout
        key={entry.question.text}
        kind={entry.seen ? "info" : "question"}
        title={entry.seen ? undefined : "Is this right?"}
        actions={
          entry.question.code === "time_zone" ? (
            <Select
              aria-label="Time zone of these times"
              value={chosenAnswer(entry)?.value ?? ""}
              options={ZONES.map((value) => ({ value, label: value }))}
              onChange={(zone) => wizard.answer(inZone(entry, zone), 0)}
            />
          ) : (
            <SegmentedControl
              label={plainWords(entry.question.text)}
              value={String(entry.chosen)}
              onChange={(chosen) => wizard.answer(entry, Number(chosen))}
              options={entry.question.answers.map(({ meaning }, index) => ({
                value: String(index),
                label: format.capitalised(meaning),
              }))}
            />
          )
        }
      >
        {plainWords(entry.question.text)}
      </Callout>
    ));
}
