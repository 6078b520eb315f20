import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { useState, type ReactNode } from "react";
import { Button } from "./Button";
import { classes } from "./classes";
import styles from "./overlays.module.css";
import { stayOpenWhileEditing } from "./TextInput";

interface DialogProps {
  title: string;
  onClose: () => void;
  /** The buttons at its foot, the main one last. */
  actions?: ReactNode;
  /** Makes it a form, which Enter or a `type="submit"` button sends. */
  onSubmit?: () => void;
  size?: "small" | "normal" | "wide";
  danger?: boolean;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, onClose, actions, onSubmit, size = "normal", danger, children }: DialogProps) {
  const returnFocus = useReturnFocus();
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className={styles.backdrop} />
        <Radix.Content
          className={classes(styles.dialog, styles[size], danger && styles.alarming)}
          aria-describedby={undefined}
          onEscapeKeyDown={stayOpenWhileEditing}
          onCloseAutoFocus={returnFocus}
          // A stray click must not throw away what was typed.
          onInteractOutside={(event) => onSubmit && event.preventDefault()}
        >
          <form
            onSubmit={(event) => {
              event.preventDefault();
              event.stopPropagation();
              onSubmit?.();
            }}
          >
            <Radix.Title className={styles.title}>{title}</Radix.Title>
            <div className={styles.body}>{children}</div>
            {actions && <div className={styles.actions}>{actions}</div>}
          </form>
          <Button className={styles.close} variant="ghost" size="small" icon={X} aria-label="Close" onClick={onClose} />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** For `onCloseAutoFocus` of a dialog that has no trigger: gives the focus back to where it was on opening. */
export function useReturnFocus() {
  const [opener] = useState(() => {
    const menu = document.activeElement?.closest("[role=menu]");
    return menu ? document.getElementById(menu.getAttribute("aria-labelledby") ?? "") : document.activeElement;
  });
  return (event: Event) => {
    event.preventDefault();
    if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
  };
}
