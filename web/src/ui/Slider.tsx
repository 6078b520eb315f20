import { Slider as Radix } from "radix-ui";
import { useState } from "react";
import styles from "./inputs.module.css";

interface SliderProps {
  label: string;
  value: number;
  /** Called when the thumb is let go. */
  onCommit: (value: number) => void;
  /** Words the value that is shown beside the slider. */
  format?: (value: number) => string;
  min?: number;
  max?: number;
  step?: number;
  disabled?: boolean;
}

export function Slider({ label, value, onCommit, format = String, ...rest }: SliderProps) {
  const [moved, setMoved] = useState<{ from: number; to: number }>();
  if (moved && moved.from !== value) setMoved(undefined);
  const shown = moved?.to ?? value;
  return (
    <span className={styles.slider}>
      <Radix.Root
        className={styles.rail}
        value={[shown]}
        onValueChange={([to = value]) => setMoved({ from: value, to })}
        onValueCommit={([to = value]) => onCommit(to)}
        {...rest}
      >
        <Radix.Track className={styles.track}>
          <Radix.Range className={styles.range} />
        </Radix.Track>
        <Radix.Thumb className={styles.thumb} aria-label={label} aria-valuetext={format(shown)} />
      </Radix.Root>
      <span className={styles.reading}>{format(shown)}</span>
    </span>
  );
}
