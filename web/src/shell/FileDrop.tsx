import { FileUp } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import { useStartImport } from "../import";
import { me } from "../team";
import { toastError } from "../ui";
import { createStore, useStore } from "../ui/store";
import styles from "./Shell.module.css";

interface Destination {
  connection: string;
  table?: string;
}

/** While files are held over the window: where they would go. */
export const dragged = createStore<{ into?: Destination; hint?: string } | undefined>(undefined);

/** Set by a screen that has its own use for files. It gives nothing for an element on which they start an import. */
export const fileTaker = createStore<
  ((target: Element) => { hint: string; take: (files: File[]) => void } | undefined) | undefined
>(undefined);

/** Spread onto an element to make files that are dropped on it go into that connection or table. */
export function dropTarget({ connection, table }: Destination) {
  return { "data-drop-connection": connection, "data-drop-table": table };
}

function destinationOf({ target }: DragEvent): Destination | undefined {
  const marked = target instanceof Element ? target.closest<HTMLElement>("[data-drop-connection]") : null;
  const { dropConnection, dropTable } = marked?.dataset ?? {};
  return dropConnection ? { connection: dropConnection, table: dropTable } : undefined;
}

/** Starts an import for files that are dropped anywhere in the window. */
export function FileDrop() {
  const startImport = useStartImport();
  const drag = useStore(dragged);

  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (!me.get().mayUpload) return;
    const into = destinationOf(event);
    const taker = event.target instanceof Element ? fileTaker.get()?.(event.target) : undefined;
    if (event.type === "dragover") {
      const now = { into, hint: taker?.hint };
      if (JSON.stringify(dragged.get()) !== JSON.stringify(now)) dragged.set(now);
    } else if (event.type === "dragleave") {
      if (!event.relatedTarget) dragged.set(undefined);
    } else {
      dragged.set(undefined);
      if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
        toastError("A folder cannot be imported. Drop the files that are in it.");
      } else if (taker) taker.take([...event.dataTransfer.files]);
      else startImport([...event.dataTransfer.files], into);
    }
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, (event) => onDrag(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  if (!drag) return null;
  return (
    <div className={styles.dropHint} role="status">
      <FileUp aria-hidden />
      <span className="truncate">
        {drag.hint ?? (drag.into ? `Drop to import into ${drag.into.table ?? drag.into.connection}` : "Drop to import")}
      </span>
    </div>
  );
}
