import { useEffect, useState, type ComponentProps } from "react";
import { classes } from "./classes";
import styles from "./inputs.module.css";

const ANSWER_MS = 1000;

interface TextInputProps extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  value: string;
  /** Called on every keystroke. */
  onChange?: (value: string) => void;
  /** In place of `onChange`: called with a changed text on Enter or on leaving. Esc discards the change. */
  onCommit?: (value: string) => void;
  invalid?: boolean;
}

export function TextInput({
  value,
  onChange,
  onCommit,
  invalid,
  className,
  onBlur,
  onKeyDown,
  ...rest
}: TextInputProps) {
  // A committed text stays on show until `value` moves, so that the old one does not flash while the server answers.
  const [draft, setDraft] = useState<{ text: string; over: string; committed: boolean }>();
  if (draft?.committed && draft.over !== value) setDraft(undefined);

  useEffect(() => {
    if (!draft?.committed) return;
    // If `value` never moves, the text was not taken, and must not look as if it had been.
    const timer = setTimeout(() => setDraft(undefined), ANSWER_MS);
    return () => clearTimeout(timer);
  }, [draft]);

  function commit() {
    if (!draft || draft.committed) return;
    setDraft(draft.text === value ? undefined : { text: draft.text, over: value, committed: true });
    if (draft.text !== value) onCommit?.(draft.text);
  }

  return (
    <input
      autoComplete="off"
      spellCheck={false}
      className={classes(styles.input, className)}
      aria-invalid={invalid || undefined}
      data-editing={draft && !draft.committed ? "" : undefined}
      value={draft?.text ?? value}
      onChange={({ target }) => {
        if (onCommit) setDraft({ text: target.value, over: value, committed: false });
        onChange?.(target.value);
      }}
      onBlur={(event) => {
        commit();
        onBlur?.(event);
      }}
      onKeyDown={(event) => {
        if (event.key === "Enter" && !event.nativeEvent.isComposing) commit();
        if (event.key === "Escape") setDraft(undefined);
        onKeyDown?.(event);
      }}
      {...rest}
    />
  );
}

/** For an overlay's `onEscapeKeyDown`: the Esc that discards an edit does not also close the overlay. */
export function stayOpenWhileEditing(event: KeyboardEvent) {
  if (event.target instanceof HTMLElement && "editing" in event.target.dataset) event.preventDefault();
}
