import { Slot } from "radix-ui";
import { useId, type ReactElement, type ReactNode } from "react";
import { classes } from "./classes";
import styles from "./inputs.module.css";

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  /** Takes the hint's place, and marks the control. */
  error?: ReactNode;
  className?: string;
  /** One control, which is given the `id` that ties it to the label. */
  children: ReactElement;
}

export function Field({ label, hint, error, className, children }: FieldProps) {
  const id = useId();
  const note = error || hint;
  return (
    <div className={classes(styles.field, className)}>
      <label htmlFor={id}>{label}</label>
      <Slot.Root id={id} aria-describedby={note ? `${id}-note` : undefined} aria-invalid={error ? true : undefined}>
        {children}
      </Slot.Root>
      {note && (
        <p id={`${id}-note`} className={error ? styles.error : styles.hint}>
          {note}
        </p>
      )}
    </div>
  );
}
