import { CircleAlert, CircleCheck, CircleHelp, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { classes } from "./classes";
import styles from "./feedback.module.css";

const KINDS = {
  info: { Icon: Info, tone: "neutral" },
  question: { Icon: CircleHelp, tone: "accent" },
  success: { Icon: CircleCheck, tone: "success" },
  warning: { Icon: TriangleAlert, tone: "warning" },
  error: { Icon: CircleAlert, tone: "danger" },
};

interface CalloutProps {
  kind?: keyof typeof KINDS;
  title?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Callout({ kind = "info", title, actions, className, children }: CalloutProps) {
  const { Icon, tone } = KINDS[kind];
  return (
    <div className={classes(styles.callout, styles[tone], className)} role={kind === "error" ? "alert" : undefined}>
      <Icon aria-hidden />
      <div className={styles.words}>
        {title && <strong>{title}</strong>}
        {children && <div>{children}</div>}
      </div>
      {actions && <div className={styles.answers}>{actions}</div>}
    </div>
  );
}
