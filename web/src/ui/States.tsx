import { CircleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { errorWords } from "../words/plainWords";
import { Button } from "./Button";
import styles from "./feedback.module.css";
import { Spinner } from "./Progress";

interface EmptyStateProps {
  icon?: LucideIcon;
  title: string;
  actions?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, actions, children }: EmptyStateProps) {
  return (
    <div className={styles.state}>
      {Icon && <Icon aria-hidden />}
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {actions && <div>{actions}</div>}
    </div>
  );
}

interface ErrorStateProps {
  title?: string;
  error: unknown;
  onRetry?: () => unknown;
}

export function ErrorState({ title = "This could not be shown", error, onRetry }: ErrorStateProps) {
  return (
    <div className={styles.state} role="alert">
      <CircleAlert aria-hidden />
      <strong>{title}</strong>
      <p>{errorWords(error)}</p>
      {onRetry && (
        <div>
          <Button onClick={() => onRetry()}>Try again</Button>
        </div>
      )}
    </div>
  );
}

/** Appears after a moment, so that a quick answer shows no flicker. */
export function LoadingState({ label = "Loading…" }: { label?: string }) {
  return (
    <div className={styles.loading} role="status">
      <Spinner />
      {label}
    </div>
  );
}
