import { ChevronDown } from "lucide-react";
import type { ComponentProps } from "react";
import { classes } from "./classes";
import styles from "./inputs.module.css";

export interface Choice<T extends string = string> {
  value: T;
  label: string;
  disabled?: boolean;
}

interface SelectProps<T extends string> extends Omit<ComponentProps<"select">, "value" | "onChange"> {
  value: T;
  onChange: (value: T) => void;
  options: readonly (Choice<T> | { group: string; options: readonly Choice<T>[] })[];
  invalid?: boolean;
}

/** The browser's own list, which stays quick when a screen has hundreds. `className` goes on its frame. */
export function Select<T extends string>({ onChange, options, invalid, className, ...rest }: SelectProps<T>) {
  return (
    <span className={classes(styles.select, className)}>
      <select
        className={styles.input}
        aria-invalid={invalid || undefined}
        onChange={(event) => onChange(event.target.value as T)}
        {...rest}
      >
        {options.map((entry) =>
          "group" in entry ? (
            <optgroup key={`group ${entry.group}`} label={entry.group}>
              {entry.options.map(option)}
            </optgroup>
          ) : (
            option(entry)
          ),
        )}
      </select>
      <ChevronDown aria-hidden />
    </span>
  );
}

function option({ value, label, disabled }: Choice) {
  return (
    <option key={value} value={value} disabled={disabled}>
      {label}
    </option>
  );
}
