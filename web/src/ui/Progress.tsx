import { classes } from "./classes";
import styles from "./feedback.module.css";

/** Without a label it is only a picture, for use beside words that say what is going on. */
export function Spinner({ label }: { label?: string }) {
  return (
    <span className={styles.spinner} {...(label ? { role: "img", "aria-label": label } : { "aria-hidden": true })} />
  );
}

interface ProgressBarProps {
  label: string;
  /** From 0 to 1. Leave it out while it is not known. */
  value?: number | null;
  className?: string;
}

export function ProgressBar({ label, value, className }: ProgressBarProps) {
  const percent = value == null ? undefined : Math.round(Math.min(value, 1) * 100);
  return (
    <div className={classes(styles.progress, className)} role="progressbar" aria-label={label} aria-valuenow={percent}>
      <div style={{ width: `${percent ?? 30}%` }} />
    </div>
  );
}
