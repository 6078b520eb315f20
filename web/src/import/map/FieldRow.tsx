import { ArrowRight } from "lucide-react";
import type { Schemas } from "../../api";
import { Badge, Checkbox, classes, Select, TextInput } from "../../ui";
import * as format from "../../ui/format";
import { valueLabel } from "../../words";
import { chosenAnswer } from "../answers";
import type { Choices } from "../Choices";
import { freeName, type FileField } from "../model";
import type { StepProps } from "../useWizard";
import styles from "./map.module.css";
import { Transform } from "./Transform";

const TYPES = [
  "text",
  "integer",
  "decimal",
  "double",
  "boolean",
  "date",
  "time",
  "timestamp",
  "timestamptz",
  "json",
  "binary",
];

export interface FieldProps extends StepProps {
  field: FileField;
}

/** One file column: its samples, where it goes, as what, and how its values are read. */
export function FieldRow(props: FieldProps) {
  const { wizard, review, field } = props;
  const { reference, header, samples } = field;
  const column = review.report.columns[field.column ?? -1];
  const stored = review.table?.columns.find(({ name }) => name === column?.name);
  const isPlanned = review.report.columns.length > 0 && wizard.current !== undefined;
  const isSkipped = wizard.choices.getFor("skip-column", reference) !== undefined || (isPlanned && !column);

  function include(choices: Choices): Choices {
    if (choices.get("new-columns") !== "skip") return choices.setFor("skip-column", reference);
    const others = review.fields.filter((other) => other.column === undefined && other !== field);
    return others.reduce(
      (all, other) => all.setFor("skip-column", other.reference, ""),
      choices.set("new-columns", "add"),
    );
  }

  return (
    <>
      <div role="cell" className={classes(styles.source, isSkipped && styles.skipped)}>
        <Checkbox
          aria-label={`Import ${reference}`}
          checked={!isSkipped}
          onChange={(wanted) =>
            wizard.edit((choices) =>
              wanted ? include(choices) : choices.setFor("rename", reference).setFor("skip-column", reference, ""),
            )
          }
        />
        <strong className="truncate" title={header}>
          {header || reference}
        </strong>
        <small className="truncate" title={samples.join("\n")}>
          {samples.join("  ·  ") || "No values in the first rows"}
        </small>
        <ArrowRight aria-hidden />
      </div>
      <div role="cell" className={styles.cell}>
        {isSkipped && !review.table ? (
          <span className="muted">Left out</span>
        ) : (
          <Target {...props} name={isSkipped ? undefined : column?.name} isSkipped={isSkipped} />
        )}
      </div>
      <div role="cell" className={styles.cell}>
        {!isSkipped && <Type {...props} type={column?.type} stored={stored} />}
      </div>
      <div role="cell" className={styles.cell}>
        {!isSkipped && (
          <>
            {column && <ReadAs {...props} column={column} hasLabels={stored?.labels !== undefined} />}
            <Transform {...props} type={column?.type ?? "text"} labels={stored?.labels} />
          </>
        )}
      </div>
    </>
  );
}

function Target({ wizard, review, field, name, isSkipped }: FieldProps & { name?: string; isSkipped: boolean }) {
  const { reference } = field;
  const typed = wizard.choices.getFor("rename", reference);
  const stored = review.table?.columns.filter(({ fillable }) => fillable).map((column) => column.name) ?? [];
  const shown = isSkipped ? "" : (typed ?? name ?? "");
  const isNew = !isSkipped && shown !== "" && !stored.includes(shown);
  const { error } = review.report;
  const isInvalid = typed !== undefined && error?.code === "column_name" && error.message.includes(`"${reference}"`);
  const rename = (to: string) =>
    wizard.edit((choices) => choices.setFor("skip-column", reference).setFor("rename", reference, to || " "));
  const freshName = freeName(name ?? reference.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "_"), stored);
  return (
    <>
      {review.table && (
        <Select
          className={classes(isNew && styles.narrow)}
          aria-label={`Column for ${reference}`}
          value={isNew ? "new" : shown && `=${shown}`}
          options={[
            ...(shown === "" ? [{ value: "", label: isSkipped ? "Left out" : "Not matched yet" }] : []),
            ...stored.map((column) => ({ value: `=${column}`, label: column })),
            { value: "new", label: "New" },
          ]}
          onChange={(value) => rename(value === "new" ? freshName : value.slice(1))}
        />
      )}
      {(isNew || !review.table) && (
        <TextInput
          aria-label={`Name for ${reference}`}
          value={shown.trim()}
          invalid={isInvalid}
          onCommit={(text) => rename(text.trim())}
        />
      )}
    </>
  );
}

function Type({
  wizard,
  review,
  field,
  type,
  stored,
}: FieldProps & { type?: string; stored?: Schemas["StoredColumn"] }) {
  if (stored && !review.table?.createdByLoadbay) {
    return (
      <span className="truncate muted" title={stored.sqlType}>
        {stored.sqlType.toLowerCase()}
        {stored.nullable ? "" : ", required"}
      </span>
    );
  }
  const chosen = wizard.choices.getFor("type", field.reference);
  const types = chosen && !TYPES.includes(chosen) ? [chosen, ...TYPES] : TYPES;
  return (
    <Select
      aria-label={`Type of ${field.reference}`}
      value={chosen ?? ""}
      options={[
        { value: "", label: chosen || !type ? "Detect" : type },
        {
          group: "Choose",
          options: types.map((value) => ({ value, label: value === chosen ? (type ?? value) : value })),
        },
      ]}
      onChange={(value) => wizard.edit((choices) => choices.setFor("type", field.reference, value || undefined))}
    />
  );
}

function ReadAs({ wizard, field, column, hasLabels }: FieldProps & { column: Schemas["Column"]; hasLabels: boolean }) {
  const isLoose = wizard.draft.answers.some(
    (entry) =>
      entry.question.code === "renamed_column" && chosenAnswer(entry)?.value?.startsWith(`${field.reference}=`),
  );
  const words = [
    field.pattern,
    column.decimal && valueLabel("decimal", column.decimal).toLowerCase(),
    column.unit && `in ${column.unit}`,
    hasLabels && `${format.count(column.valid)} of ${format.count(column.valid + column.bad)} are labels`,
  ]
    .filter(Boolean)
    .join(" · ");
  return (
    <>
      {isLoose && <Badge tone="accent">similar name</Badge>}
      <span className={styles.readAs} title={words}>
        {words}
      </span>
      {column.bad > 0 && wizard.checked && !hasLabels && <Badge tone="danger">{format.count(column.bad)} bad</Badge>}
    </>
  );
}
