import { useState } from "react";
import { Button, Chip, ErrorState, ProgressBar, Spacer, StatusBar, Toolbar } from "../../ui";
import * as format from "../../ui/format";
import { plainWords } from "../../words";
import { StepLayout } from "../StepLayout";
import { stopCheck } from "../useReview";
import type { StepProps } from "../useWizard";
import styles from "../wizard.module.css";
import { CommitChoices, Effects, Faults } from "./Findings";
import { FailingRows, SampleRows } from "./SampleRows";

export function CheckStep(props: StepProps) {
  const { wizard, review } = props;
  const side = (
    <>
      {wizard.checked && <Faults {...props} />}
      {wizard.checked && <Effects {...props} />}
      <CommitChoices {...props} />
    </>
  );
  const [showsFailing, setShowsFailing] = useState(false);
  const { rows, seconds, faults } = review.report;
  const failing = rows.rejected || review.failing.length;
  const onlyFailing = showsFailing && faults.length > 0;

  function content() {
    if (wizard.checkJob && wizard.upload.size > 10_000_000) {
      return (
        <div className={styles.working}>
          <strong>Checking every row</strong>
          <ProgressBar label="Check" value={wizard.checkJob.progress} />
          <p className="muted">{plainWords(wizard.checkJob.notice ?? "Nothing is written yet.")}</p>
          <Button onClick={() => void stopCheck(wizard.id)}>Cancel</Button>
        </div>
      );
    }
    if (wizard.checkError)
      return <ErrorState title="The rows are not checked" error={wizard.checkError} onRetry={wizard.check} />;
    return (
      <>
        <Toolbar>
          <Chip selected={!onlyFailing} onClick={() => setShowsFailing(false)}>
            As it will be stored
          </Chip>
          <Chip
            selected={onlyFailing}
            count={wizard.checked && failing}
            disabled={faults.length === 0}
            onClick={() => setShowsFailing(true)}
          >
            Failing rows
          </Chip>
        </Toolbar>
        {onlyFailing ? <FailingRows review={review} /> : <SampleRows review={review} />}
        <StatusBar>
          {onlyFailing
            ? `The first ${format.plural(review.failing.length, "failing row")}, as written`
            : `The first ${format.plural(review.sample.length, "row")}`}
          <Spacer />
          {wizard.checked && `${format.plural(rows.read, "row")} checked in ${format.duration(seconds)}`}
        </StatusBar>
      </>
    );
  }

  return (
    <StepLayout {...props} side={side}>
      {content()}
    </StepLayout>
  );
}
