import type { Schemas } from "../../api";
import { Badge, Button, Callout, Facts, Menu } from "../../ui";
import * as format from "../../ui/format";
import { plainWords } from "../../words";
import type { Answer } from "../model";
import { ChoiceSetting, TextSetting } from "../settings";
import { Notes } from "../Notes";
import { More, Section } from "../StepLayout";
import type { StepProps, Wizard } from "../useWizard";
import styles from "./check.module.css";

const POLICY_HINTS: Partial<Record<string, string>> = {
  stop: "One bad row, and nothing is written.",
  skip: "The good rows go in. You can fix the others afterwards.",
  null: "Rows go in with NULL in their bad cells, where the column allows it.",
};

/** The bad cells, grouped by reason, each with the choices that would cure it. */
export function Faults({ wizard, review }: StepProps) {
  const { faults, error } = review.report;
  if (faults.length === 0) return null;
  return (
    <Section title="What is wrong">
      {error?.code === "bad_rows" && wizard.choices.has("bad-rows") && (
        <Callout kind="error">{plainWords(error.message.split("\n").at(-1) ?? "")}</Callout>
      )}
      <ul className={styles.faults}>
        {faults.map((fault) => (
          <Fault key={`${fault.column ?? ""} ${fault.reason}`} wizard={wizard} fault={fault} />
        ))}
      </ul>
    </Section>
  );
}

function Fault({ wizard, fault }: { wizard: Wizard; fault: Schemas["Problem"] }) {
  const { column, count, value, reason, line, remedies } = fault;
  const apply = (remedy: Answer) => () => wizard.edit((choices) => choices.answer(remedy));
  const replacements = remedies.filter(({ option }) => option === "map");
  const listed = replacements.length > 1 ? replacements : [];
  return (
    <li>
      <div>
        <strong className="truncate">{column ?? "Whole rows"}</strong>
        <Badge tone="danger">{format.count(count)}</Badge>
      </div>
      <p>
        {column === undefined ? "The row" : value ? <q>{value}</q> : "The cell"} {reason} (line {format.count(line)}).
      </p>
      {remedies.length === 0 && <p>{plainWords(fault.remedy)}</p>}
      {listed.length > 0 && (
        <Menu
          align="start"
          items={listed.map((remedy) => ({ label: format.capitalised(remedy.meaning), onSelect: apply(remedy) }))}
        >
          <Button size="small">Store it as a label…</Button>
        </Menu>
      )}
      {remedies
        .filter((remedy) => !listed.includes(remedy))
        .map((remedy) => (
          <Button key={remedy.meaning} size="small" title={remedy.meaning} onClick={apply(remedy)}>
            <span className="truncate">{format.capitalised(remedy.meaning)}</span>
          </Button>
        ))}
    </li>
  );
}

/** What the import would do to the table. */
export function Effects({ wizard, review }: StepProps) {
  const { rows, rowsBefore, rowsAfter, changes, notes, undoObstacle, error } = review.report;
  const count = (n: number) => n > 0 && format.count(n);
  return (
    <Section title={error ? "Once nothing stops it" : "What will happen"}>
      <div className="figures">
        <Facts
          facts={[
            ["Inserted", format.count(rows.inserted)],
            ["Updated", count(rows.updated)],
            ["Skipped", count(rows.skipped)],
            ["Rejected", count(rows.rejected)],
            [
              "In the table",
              !error && rowsBefore !== undefined && `${format.count(rowsBefore)} → ${format.count(rowsAfter ?? 0)}`,
            ],
          ]}
        />
      </div>
      {undoObstacle && <Callout kind="warning">{plainWords(`This import cannot be undone: ${undoObstacle}.`)}</Callout>}
      <Notes wizard={wizard} notes={[...changes.map((change) => `${format.capitalised(change)}.`), ...notes]} />
    </Section>
  );
}

export function CommitChoices({ wizard }: StepProps) {
  const policy = wizard.choices.get("bad-rows") ?? "stop";
  return (
    <>
      <Section title="How to import">
        <ChoiceSetting wizard={wizard} option="bad-rows" hint={POLICY_HINTS[policy]} />
        {policy !== "stop" && (
          <TextSetting wizard={wizard} option="max-rejects" placeholder="Any number, or 100, or 1%" />
        )}
        <TextSetting wizard={wizard} option="label" placeholder="For the history" />
      </Section>
      <More title="Commit and undo">
        <TextSetting
          wizard={wizard}
          option="commit-every"
          label="Rows in each commit"
          placeholder="All in one"
          hint="What was committed before a failure stays."
        />
        <TextSetting wizard={wizard} option="undo-days" placeholder="30" />
      </More>
    </>
  );
}
