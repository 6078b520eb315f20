import { X } from "lucide-react";
import { Button, Callout, Chip, Field, Select, Slider, Switch, toastError } from "../../ui";
import { optionLabel } from "../../words";
import { ChoiceSetting, FlagSetting } from "../settings";
import { More, Section } from "../StepLayout";
import { chooseFiles } from "../../uploads";
import type { StepProps } from "../useWizard";
import styles from "../wizard.module.css";

const MODE_HINTS: Partial<Record<string, string>> = {
  replace: "The table keeps its views, grants and indexes.",
  upsert: "Rows whose key is in the table are updated, and the others are added.",
  update: "Rows whose key is not in the table are skipped.",
  "insert-new": "Rows whose key is in the table are skipped.",
};

export function LoadSettings({ wizard, review }: StepProps) {
  const { choices, edit } = wizard;
  const mode = choices.get("mode") ?? "append";
  const isKeyed = mode !== "append" && mode !== "replace";
  const key =
    choices
      .get("key")
      ?.split(",")
      .map((name) => name.trim()) ?? review.key;
  const setKey = (names: string[]) => edit((all) => all.set("key", names.join(",")));
  const names =
    review.report.columns.length > 0
      ? review.report.columns.map(({ name }) => name)
      : (review.table?.columns.map(({ name }) => name) ?? review.fields.map(({ reference }) => reference));
  return (
    <Section title="Rows">
      {choices.has("supersede") && (
        <Callout
          actions={
            <Button size="small" onClick={() => edit((all) => all.without("supersede"))}>
              Keep them
            </Button>
          }
        >
          The rows of the earlier import are swapped for this file's.
        </Callout>
      )}
      {choices.has("after-line") && (
        <Callout
          actions={
            <Button size="small" onClick={() => edit((all) => all.without("after-line"))}>
              Load them too
            </Button>
          }
        >
          The rows up to line {choices.get("after-line")} are skipped.
        </Callout>
      )}
      <ChoiceSetting wizard={wizard} option="mode" hint={MODE_HINTS[mode]} />
      {(isKeyed || !review.table) && (
        <Field label={optionLabel("key")}>
          <Select
            value=""
            options={[
              { value: "", label: key.length > 0 ? "Add a column…" : isKeyed ? "Choose a column…" : "None" },
              ...names.filter((name) => !key.includes(name)).map((name) => ({ value: name, label: name })),
            ]}
            onChange={(name) => setKey(choices.has("key") ? [...key, name] : [name])}
          />
        </Field>
      )}
      {(isKeyed || !review.table) && key.length > 0 && (
        <div className={styles.wrapping}>
          {key.map((name) => (
            <Chip
              key={name}
              aria-label={`Remove ${name} from the key`}
              onClick={() => setKey(key.filter((other) => other !== name))}
            >
              {name} <X aria-hidden />
            </Chip>
          ))}
        </div>
      )}
      {(mode === "upsert" || mode === "update") && <ChoiceSetting wizard={wizard} option="empty-cells" />}
    </Section>
  );
}

export function TableRules({ wizard, review }: StepProps) {
  const { choices, edit } = wizard;
  const wasStrict = review.table?.strictHeaders !== undefined;
  const wasAppendOnly = review.table?.recipe["append-only"] !== undefined;
  const nullLimit = Number.parseFloat(choices.getFor("null-limit") ?? "off");
  const setNullLimit = (limit: string) => edit((all) => all.setFor("null-limit", undefined, limit));
  return (
    <Section title="Table rules">
      <Switch
        label={optionLabel("strict-headers")}
        hint="Later files must have exactly these headers."
        checked={wasStrict ? !choices.has("no-strict-headers") : choices.has("strict-headers")}
        onChange={(on) =>
          edit((all) => (wasStrict ? all.set("no-strict-headers", !on) : all.set("strict-headers", on)))
        }
      />
      <Switch
        label={optionLabel("null-limit")}
        hint="Refuse a file in which a column is too often empty."
        checked={!Number.isNaN(nullLimit)}
        onChange={(on) => setNullLimit(on ? "10%" : "off")}
      />
      {!Number.isNaN(nullLimit) && (
        <Slider
          label="Largest share of NULLs"
          value={nullLimit}
          format={(share) => `${share}%`}
          onCommit={(share) => setNullLimit(`${share}%`)}
        />
      )}
      <Switch
        label={optionLabel("append-only")}
        hint="No replacing, updating or undoing, for as long as the table exists."
        checked={choices.has("append-only")}
        disabled={wasAppendOnly}
        onChange={(on) => edit((all) => all.set("append-only", on))}
      />
    </Section>
  );
}

export function MatchSettings({ wizard, review }: StepProps) {
  const { choices } = wizard;
  const { table } = review;
  const remembers = Object.keys(table?.recipe ?? {}).length > 0;
  const loadRecipe = async () => {
    const [file] = await chooseFiles(false);
    const recipe = await file?.slice(0, 1 << 20).text();
    wizard.rethink((all) => all.without("forget-recipe").set("recipe", recipe));
  };
  return (
    <More title="Matching and recipe">
      {table && <ChoiceSetting wizard={wizard} option="match" rethinks />}
      {table?.createdByLoadbay && <ChoiceSetting wizard={wizard} option="type-change" />}
      <FlagSetting wizard={wizard} option="keep-names" />
      {!table && (
        <FlagSetting wizard={wizard} option="no-provenance" hint="They say which file and import each row came from." />
      )}
      <Button onClick={() => void loadRecipe().catch(toastError)}>Use a recipe file…</Button>
      {choices.has("recipe") || choices.has("forget-recipe") ? (
        <Button onClick={() => wizard.rethink((all) => all.without("recipe", "forget-recipe"))}>
          Back to the table's own recipe
        </Button>
      ) : (
        remembers && (
          <Button onClick={() => wizard.rethink((all) => all.set("forget-recipe", true))}>
            {optionLabel("forget-recipe")}
          </Button>
        )
      )}
    </More>
  );
}
