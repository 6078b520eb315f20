import { useEffect, useEffectEvent, useState } from "react";
import { queryClient, useJob } from "../api";
import { tablesQuery } from "../table/queries";
import { applied, isConfirmation, preselect, stillHeld, withdrawn, type Answered } from "./answers";
import { Choices } from "./Choices";
import { changeDraft } from "./drafts";
import { splitTable, STEPS, type Draft, type Review, type SavedDraft, type Step } from "./model";
import { useParts } from "./useParts";
import { useReview } from "./useReview";

/** A file up to this size is checked again after every edit. A larger one waits to be asked. */
const QUICKLY_CHECKED = 100_000_000;
const RECHECKED_AT_ONCE = ["mode", "bad-rows"];

export type Wizard = ReturnType<typeof useWizard>;

/** What each step's screen works with, once there is something to show. */
export interface StepProps {
  wizard: Wizard;
  review: Review;
}

/** One import's tab: its choices, what the server makes of them, and the ways to change them. */
export function useWizard(saved: SavedDraft) {
  const { id, draft, upload } = saved;
  const step = STEPS.find((known) => known === draft.step) ?? "file";
  const isUploaded = upload.received === upload.size;
  const [isPaused, setPaused] = useState(false);
  const run = useJob(draft.job);
  const looks = useReview(id, draft, {
    preview: isUploaded && step !== "import",
    check: isUploaded && !draft.job && (!isPaused || step === "check"),
  });
  const { review, current } = looks;
  const parts = useParts(saved, review !== undefined);
  const choicesOf = ({ options }: Draft) =>
    new Choices(
      options,
      review?.recipe,
      new Map(
        review?.fields.map(({ reference, column = -1 }) => [reference, review.report.columns[column]?.name ?? ""]),
      ),
    );

  function save(change: (choices: Choices, latest: Draft) => Partial<Draft> & { choices: Choices }) {
    changeDraft(id, (latest) => {
      const { choices, answers = latest.answers, ...rest } = change(choicesOf(latest), latest);
      return { ...latest, ...rest, options: choices.own, answers: stillHeld(choices, answers) };
    });
  }

  function edit(change: (choices: Choices) => Choices) {
    const [before, after] = [choicesOf(draft), change(choicesOf(draft))];
    const isUrgent = RECHECKED_AT_ONCE.some((option) => before.get(option) !== after.get(option));
    setPaused(upload.size > QUICKLY_CHECKED && !isUrgent);
    save((choices) => ({ choices: change(choices) }));
  }

  /** For a change after which the questions may be other ones. They are asked again. */
  function rethink(change: (choices: Choices) => Choices, connection = draft.connection) {
    setPaused(upload.size > QUICKLY_CHECKED);
    save((choices, { answers }) => ({
      choices: change(withdrawn(choices, answers).without("again", "allow-shrink", "no-ledger")),
      answers: [],
      connection,
    }));
  }

  const follow = useEffectEvent(({ report, fields, rejectsOf }: Review) => {
    if (rejectsOf && !draft.options.table) {
      save((choices) => ({ choices: choices.set("table", rejectsOf.table), connection: rejectsOf.connection }));
      return;
    }
    const sheet = draft.options.sheet?.[0];
    const file = `${draft.entry ?? upload.name}${sheet ? ` [${sheet}]` : ""}`;
    const tables = queryClient.getQueryData(tablesQuery(draft.connection).queryKey)?.map(({ name }) => name) ?? [];
    save((choices, { answers, title }) => {
      const isNew = (text: string) => !answers.some(({ question }) => question.text === text);
      const fresh = report.questions
        .filter((asked) => !isConfirmation(asked) && isNew(asked.text))
        .map((asked) => preselect(asked, tables));
      const lacksColumn = report.error?.code === "column_name" && fields.length > 0 && fresh.length === 0;
      return {
        choices: applied(lacksColumn ? choices.onlyFor(fields) : choices, fresh),
        answers: [...answers, ...fresh],
        title: report.table ? `${file} → ${splitTable(report.table).name}` : title,
      };
    });
  });
  useEffect(() => {
    if (current && !draft.job) follow(current);
  }, [current, draft.job]);

  const outcome = run.job?.reports[0];
  return {
    ...{ id, draft, upload, step, isUploaded, ...looks, parts, run, outcome, edit, rethink },
    choices: choicesOf(draft),
    /** Whether the choices are past changing, because the import is running or has stored rows. */
    isSettled: draft.job !== undefined,

    answer: (entry: Answered, chosen: number) => {
      const changed = { ...entry, chosen, seen: true };
      save((choices, { answers }) => ({
        choices: applied(withdrawn(choices, [entry]), [changed]),
        answers: answers.map((other) => (other.question.text === entry.question.text ? changed : other)),
      }));
    },

    markSeen: (entries: Answered[]) => {
      const texts = entries.map(({ question }) => question.text);
      save((choices, { answers }) => ({
        choices,
        answers: answers.map((entry) => ({ ...entry, seen: entry.seen || texts.includes(entry.question.text) })),
      }));
    },

    /** Going back from an import that stored nothing opens the choices again. */
    goTo: (next: Step, reopens = !run.isRunning && !["done", "partial"].includes(outcome?.status ?? "")) => {
      changeDraft(id, (latest) => ({
        ...latest,
        step: next,
        job: reopens && next !== "import" ? undefined : latest.job,
      }));
    },

    check: () => {
      setPaused(false);
      if (looks.checkError) looks.checkAgain();
    },
  };
}
