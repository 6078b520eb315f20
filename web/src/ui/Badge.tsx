import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { classes } from "./classes";
import styles from "./feedback.module.css";
import * as format from "./format";

export type Tone = "neutral" | "accent" | "success" | "warning" | "danger";

interface BadgeProps extends ComponentProps<"span"> {
  tone?: Tone;
  icon?: LucideIcon;
}

export function Badge({ tone = "neutral", icon: Icon, className, children, ...rest }: BadgeProps) {
  return (
    <span className={classes(styles.badge, styles[tone], className)} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </span>
  );
}

interface ChipProps extends ComponentProps<"button"> {
  selected?: boolean;
  count?: number;
}

/** A filter or a small choice that is on or off. */
export function Chip({ selected, count, className, children, ...rest }: ChipProps) {
  return (
    <button type="button" className={classes(styles.chip, className)} aria-pressed={selected} {...rest}>
      <span className="truncate">{children}</span>
      {count !== undefined && <small> {format.count(count)}</small>}
    </button>
  );
}

export function Key({ children }: { children: string }) {
  return <kbd className={styles.key}>{children}</kbd>;
}

/** The key that shortcuts start with on this computer. */
export const MODIFIER = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";
