import type { ReactNode } from "react";
import styles from "./Screen.module.css";

/** Puts a grid and a `SidePanel` side by side. */
export function Split({ children }: { children: ReactNode }) {
  return <div className={styles.split}>{children}</div>;
}

export function SidePanel({ label, children }: { label: string; children: ReactNode }) {
  return (
    <section className={styles.panel} aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
