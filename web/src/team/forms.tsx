import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { refreshStored, SHOWN_IN_PLACE } from "../api";
import { Button, Checkbox, confirm, Dialog, Field, openDialog, TextInput, toastError } from "../ui";
import { SaveError } from "./SaveError";
import styles from "./team.module.css";

interface Form<Values> {
  title: string;
  action: string;
  initial: Values;
  fields: (values: Values, change: (changes: Partial<Values>) => void) => ReactNode;
  save: (values: Values) => Promise<unknown>;
  /** For values that carry a version: gives them as they are now, after a conflict. */
  reload?: () => Promise<Values>;
}

/** Opens a dialog that stays, with the reason, until its values have been saved. */
export function openForm<Values>(form: Form<Values>) {
  openDialog((close) => <FormDialog {...form} onClose={close} />);
}

function FormDialog<Values>({
  title,
  action,
  initial,
  fields,
  save,
  reload,
  onClose,
}: Form<Values> & { onClose: () => void }) {
  const [values, setValues] = useState(initial);
  const saving = useMutation({
    meta: SHOWN_IN_PLACE,
    mutationFn: () => save(values),
    onSuccess() {
      onClose();
      void refreshStored();
    },
  });
  const showLatest =
    reload &&
    (async () => {
      setValues(await reload());
      saving.reset();
    });
  return (
    <Dialog
      title={title}
      size="small"
      onClose={onClose}
      onSubmit={() => saving.mutate()}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={saving.isPending}>
            {action}
          </Button>
        </>
      }
    >
      {fields(values, (changes) => setValues({ ...values, ...changes }))}
      {saving.error && <SaveError error={saving.error} reload={showLatest} />}
    </Dialog>
  );
}

export function NameField({
  value,
  onChange,
  hint,
}: {
  value: string;
  onChange: (name: string) => void;
  hint?: string;
}) {
  return (
    <Field label="Name" hint={hint}>
      <TextInput autoFocus required value={value} onChange={onChange} />
    </Field>
  );
}

export function NewPassword({
  value,
  onChange,
  optional,
}: {
  value: string;
  onChange: (password: string) => void;
  optional?: string;
}) {
  return (
    <Field label="New password" hint={`At least 10 characters. ${optional ?? ""}`}>
      <TextInput
        type="password"
        autoComplete="new-password"
        minLength={10}
        required={!optional}
        value={value}
        onChange={onChange}
      />
    </Field>
  );
}

interface PicksProps {
  legend: string;
  options: { value: string; label: string }[];
  value: string[];
  onChange: (value: string[]) => void;
}

export function Picks({ legend, options, value, onChange }: PicksProps) {
  return (
    <fieldset className={styles.picks}>
      <legend>{legend}</legend>
      {options.map((option) => (
        <Checkbox
          key={option.value}
          label={option.label}
          checked={value.includes(option.value)}
          onChange={(on) => onChange(on ? [...value, option.value] : value.filter((other) => other !== option.value))}
        />
      ))}
    </fieldset>
  );
}

/** Makes a change, and shows its effect or why it failed. */
export function apply(change: Promise<unknown>) {
  change.then(refreshStored).catch(toastError);
}

export function removeAfterAsking(name: string, body: string, remove: () => Promise<unknown>, action = "Remove") {
  apply(
    confirm({ title: `${action} ${name}?`, body, action, danger: true }).then((agreed) =>
      agreed ? remove() : undefined,
    ),
  );
}
