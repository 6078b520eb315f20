import { RadioGroup } from "radix-ui";
import { classes } from "./classes";
import styles from "./inputs.module.css";
import type { Choice } from "./Select";

interface SegmentedControlProps<T extends string> {
  label: string;
  value: T;
  onChange: (value: T) => void;
  options: readonly Choice<T>[];
  disabled?: boolean;
  className?: string;
}

export function SegmentedControl<T extends string>(props: SegmentedControlProps<T>) {
  const { label, onChange, options, className, ...rest } = props;
  return (
    <RadioGroup.Root
      aria-label={label}
      className={classes(styles.segments, className)}
      onValueChange={(value) => onChange(value as T)}
      {...rest}
    >
      {options.map((option) => (
        <RadioGroup.Item key={option.value} value={option.value} disabled={option.disabled}>
          {option.label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
