import { Plus, SlidersHorizontal, X } from "lucide-react";
import { useId, useState } from "react";
import { alignmentOf, Button, Checkbox, Field, IconButton, Popover, Select, TextInput } from "../../ui";
import { choicesOf, optionLabel, type OptionName } from "../../words";
import wizardStyles from "../wizard.module.css";
import type { FieldProps } from "./FieldRow";
import styles from "./map.module.css";

const CHANGES = ["trim", "map", "if-empty", "factor", "round", "skip-rows", "null-limit"];

/** Everything that can be done to one column's values on their way in. */
export function Transform({ type, labels, ...props }: FieldProps & { type: string; labels?: string[] }) {
  const { wizard, field } = props;
  const { choices } = wizard;
  const { reference } = field;
  const count = CHANGES.flatMap((option) => choices.allFor(option, reference)).length;
  const isNumber = alignmentOf(type) === "right";
  const hasDate = /^(date|timestamp)/.test(type);
  const set = (option: OptionName, value: string | undefined) =>
    wizard.edit((all) => all.setFor(option, reference, value));
  const text = (option: OptionName, placeholder: string, hint?: string) => (
    <Field label={optionLabel(option)} hint={hint}>
      <TextInput
        value={choices.getFor(option, reference) ?? ""}
        placeholder={placeholder}
        onCommit={(value) => set(option, value.trim() || undefined)}
      />
    </Field>
  );
  const choice = (option: OptionName) => (
    <Field label={optionLabel(option)}>
      <Select
        value={choices.getFor(option, reference) ?? ""}
        options={[{ value: "", label: "As in the file" }, ...choicesOf(option)]}
        onChange={(value) => set(option, value || undefined)}
      />
    </Field>
  );
  const flag = (option: OptionName, label: string) => (
    <Checkbox
      label={label}
      checked={choices.getFor(option, reference) !== undefined}
      onChange={(on) => set(option, on ? "" : undefined)}
    />
  );
  return (
    <Popover
      label={`Values of ${reference}`}
      align="end"
      className={styles.transform}
      trigger={
        <Button
          className={styles.opener}
          variant={count ? "secondary" : "ghost"}
          size="small"
          icon={SlidersHorizontal}
          aria-label={`Change the values of ${reference}${count ? ` (${count} set)` : ""}`}
        >
          {count || undefined}
        </Button>
      }
    >
      <strong className="truncate">{reference}</strong>
      {flag("trim", optionLabel("trim"))}
      {type !== "text" && flag("round", "Round to what the column holds")}
      <div className={wizardStyles.pair}>
        {hasDate && choice("date-order")}
        {isNumber && choice("decimal")}
        {isNumber && text("factor", "1")}
        {isNumber && text("round", "Decimals")}
        {text("type", "decimal(12,2)")}
        {text("null-limit", "10%")}
      </div>
      {text(
        "if-empty",
        "Leave them NULL",
        isNumber ? "A zero drags an average down, which a NULL does not." : undefined,
      )}
      <ValueList {...props} option="map" suggestions={labels} />
      <ValueList {...props} option="skip-rows" />
    </Popover>
  );
}

/** The values that are stored as others, or whose rows are left out. */
function ValueList({
  wizard,
  field,
  option,
  suggestions = [],
}: FieldProps & { option: "map" | "skip-rows"; suggestions?: string[] }) {
  const [[from, to], setTyped] = useState(["", ""]);
  const list = useId();
  const entries = wizard.choices.allFor(option, field.reference);
  const save = (values: string[]) => wizard.edit((choices) => choices.setFor(option, field.reference, ...values));
  const isMap = option === "map";
  const words = (entry: string) =>
    isMap ? entry.replace(/=([^=]*)$/, (_, target: string) => ` → ${target || "NULL"}`) : entry || "An empty cell";
  return (
    <form
      className={styles.values}
      onSubmit={(event) => {
        event.preventDefault();
        save([...entries, isMap ? `${from}=${to}` : from]);
        setTyped(["", ""]);
      }}
    >
      <span className="muted">{isMap ? optionLabel(option) : "Leave out the rows that have"}</span>
      {entries.map((entry) => (
        <div key={entry}>
          <span className="truncate">{words(entry)}</span>
          <IconButton
            size="small"
            icon={X}
            label={`Remove ${words(entry)}`}
            onClick={() => save(entries.filter((other) => other !== entry))}
          />
        </div>
      ))}
      <div>
        <TextInput
          aria-label={isMap ? "Value in the file" : "Value whose rows are left out"}
          placeholder="This value"
          required={isMap}
          value={from}
          onChange={(text) => setTyped([text, to])}
        />
        {isMap && (
          <TextInput
            aria-label="Value to store"
            placeholder="becomes NULL"
            pattern="[^=]*"
            list={list}
            value={to}
            onChange={(text) => setTyped([from, text])}
          />
        )}
        <IconButton
          type="submit"
          variant="secondary"
          icon={Plus}
          label={isMap ? "Map this value" : "Leave these rows out"}
        />
      </div>
      <datalist id={list}>
        {suggestions.map((label) => (
          <option key={label} value={label} />
        ))}
      </datalist>
    </form>
  );
}
