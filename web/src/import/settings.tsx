import type { ReactNode } from "react";
import { Checkbox, Field, Select, TextInput, type Choice } from "../ui";
import { choicesOf, optionLabel, valueLabel, type OptionName } from "../words";
import type { Wizard } from "./useWizard";

interface SettingProps {
  wizard: Wizard;
  option: OptionName;
  hint?: ReactNode;
  /** Whether a change may raise other questions than those that have been answered. */
  rethinks?: boolean;
}

function setter({ wizard, option, rethinks }: SettingProps) {
  return (value: string | boolean) => (rethinks ? wizard.rethink : wizard.edit)((all) => all.set(option, value));
}

interface ChoiceProps extends SettingProps {
  options?: Choice[];
  /** What the server found. Given this, the list starts with an entry that leaves it to the server. */
  detected?: string;
}

export function ChoiceSetting(props: ChoiceProps) {
  const { wizard, option, hint, detected, options = choicesOf(option) } = props;
  const chosen = wizard.choices.get(option);
  const labelOf = (value: string) => options.find((known) => known.value === value)?.label ?? valueLabel(option, value);
  const automatic =
    detected === undefined
      ? []
      : [{ value: "", label: chosen || !detected ? "Detect" : `${labelOf(detected)} (detected)` }];
  const other = chosen && !options.some(({ value }) => value === chosen) ? [{ value: chosen, label: chosen }] : [];
  return (
    <Field label={optionLabel(option)} hint={hint}>
      <Select
        value={chosen ?? (detected === undefined ? (options[0]?.value ?? "") : "")}
        options={[...automatic, ...options, ...other]}
        onChange={setter(props)}
      />
    </Field>
  );
}

export function TextSetting(props: SettingProps & { placeholder?: string; label?: string }) {
  const { wizard, option, hint, placeholder, label = optionLabel(option) } = props;
  return (
    <Field label={label} hint={hint}>
      <TextInput
        value={wizard.choices.get(option) ?? ""}
        placeholder={placeholder}
        onCommit={(text) => setter(props)(text.trim())}
      />
    </Field>
  );
}

export function FlagSetting(props: SettingProps) {
  const { wizard, option, hint } = props;
  return (
    <Checkbox label={optionLabel(option)} hint={hint} checked={wizard.choices.has(option)} onChange={setter(props)} />
  );
}
