import { CircleAlert, CircleCheck, X } from "lucide-react";
import { errorWords } from "../words/plainWords";
import { Button } from "./Button";
import styles from "./overlays.module.css";
import { createStore, useStore } from "./store";

interface Toast {
  text: string;
  failed: boolean;
}

const SHOWN_MS = 5000;
const MOST_SHOWN = 3;
const toasts = createStore<Toast[]>([]);

function show(added: Toast) {
  toasts.set([...toasts.get().filter(({ text }) => text !== added.text), added].slice(-MOST_SHOWN));
  if (!added.failed) setTimeout(() => dismiss(added), SHOWN_MS);
}

function dismiss(gone: Toast) {
  toasts.set(toasts.get().filter((shown) => shown !== gone));
}

/** Says briefly that something was done. */
export function toast(text: string) {
  show({ text, failed: false });
}

/** Says what went wrong, in plain words, until it is dismissed. */
export function toastError(error: unknown) {
  show({ text: errorWords(error), failed: true });
}

export function Toasts() {
  return (
    <section className={styles.toasts} aria-label="Notifications" aria-live="polite">
      {useStore(toasts).map((shown) => (
        <div key={shown.text} className={styles.toast} data-failed={shown.failed}>
          {shown.failed ? <CircleAlert aria-hidden /> : <CircleCheck aria-hidden />}
          <p>{shown.text}</p>
          <Button variant="ghost" size="small" icon={X} aria-label="Dismiss" onClick={() => dismiss(shown)} />
        </div>
      ))}
    </section>
  );
}

export function copyText(text: string) {
  // Browsers offer the clipboard only on https and on this computer's own addresses.
  if (!isSecureContext) toastError("Copying needs a secure connection. Select the text and copy it instead.");
  else navigator.clipboard.writeText(text).then(() => toast("Copied"), toastError);
}
