import type { ReactNode } from "react";
import type { Schemas } from "../api";
import { Button, Callout } from "../ui";
import { capitalised } from "../ui/format";
import { errorWords, plainWords } from "../words";
import styles from "./flows.module.css";
import type { Answer } from "./queries";

interface RefusedProps {
  title: string;
  report: Schemas["Report"];
  onAnswer: (answer: Answer) => void;
  /** Further buttons. */
  children?: ReactNode;
}

/** Why a file or a run was refused: its first question, or else its fault and the remedies. */
export function Refused({ title, report, onAnswer, children }: RefusedProps) {
  const [question] = report.questions;
  const answers = question?.answers ?? report.faults[0]?.remedies ?? [];
  return (
    <Callout kind={question ? "question" : "error"} title={question ? undefined : title}>
      {question ? plainWords(question.text) : errorWords(report.error)}
      <div className={styles.answers}>
        {answers.map((answer) => (
          <Button key={answer.meaning} size="small" onClick={() => onAnswer(answer)}>
            {capitalised(answer.meaning)}
          </Button>
        ))}
        {children}
      </div>
    </Callout>
  );
}
