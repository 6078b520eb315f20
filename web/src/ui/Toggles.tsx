import { useId, type ComponentProps, type ReactNode } from "react";
import { classes } from "./classes";
import styles from "./Toggles.module.css";

interface ToggleProps extends Omit<ComponentProps<"input">, "onChange" | "type"> {
  checked: boolean;
  onChange: (checked: boolean) => void;
  /** Without one, give `aria-label`. */
  label?: ReactNode;
  hint?: ReactNode;
}

export function Checkbox({ label, hint, onChange, className, ...rest }: ToggleProps) {
  const id = useId();
  return (
    <div className={classes(styles.toggle, className)}>
      <label>
        <input
          type="checkbox"
          aria-describedby={hint ? id : undefined}
          onChange={(event) => onChange(event.target.checked)}
          {...rest}
        />
        {label}
      </label>
      {hint && <p id={id}>{hint}</p>}
    </div>
  );
}

export function Switch({ className, ...rest }: ToggleProps) {
  return <Checkbox role="switch" className={classes(styles.switch, className)} {...rest} />;
}
