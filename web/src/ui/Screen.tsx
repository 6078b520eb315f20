import type { ReactNode } from "react";
import styles from "./Screen.module.css";

interface ScreenProps {
  title: ReactNode;
  /** Badges and a few words, beside the title. */
  about?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** A tab's frame: a title bar, and under it a column that fills the window. */
export function Screen({ title, about, actions, children }: ScreenProps) {
  return (
    <div className={styles.screen}>
      <header className={styles.header}>
        <h1 className="truncate">{title}</h1>
        <div className={styles.about}>{about}</div>
        {actions}
      </header>
      {children}
    </div>
  );
}

export function Toolbar({ children }: { children: ReactNode }) {
  return <div className={styles.toolbar}>{children}</div>;
}

export function StatusBar({ children }: { children: ReactNode }) {
  return <div className={styles.status}>{children}</div>;
}

/** Pushes what follows it in a bar to the right. */
export function Spacer() {
  return <span className={styles.spacer} />;
}

/** Names with their values. One without a value is left out. */
export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }) {
  return (
    <dl className={styles.facts}>
      {facts
        .filter(([, value]) => Boolean(value))
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
