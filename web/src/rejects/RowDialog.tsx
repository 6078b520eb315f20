import { Minus, Plus } from "lucide-react";
import { useState } from "react";
import { Button, Callout, Dialog, IconButton, TextInput } from "../ui";
import { count, plural } from "../ui/format";
import { plainWords } from "../words";
import styles from "./rejects.module.css";
import type { Fix, Reject } from "./useFixes";

interface RowDialogProps {
  reject: Reject;
  headers: string[];
  onFix: (change: Fix) => void;
  onClose: () => void;
}

/** Edits all of a row's values. A value that has no column must be moved or cleared: none is dropped unasked. */
export function RowDialog({ reject, headers, onFix, onClose }: RowDialogProps) {
  const [cells, setCells] = useState(reject.cells);
  const shown = Array.from({ length: Math.max(headers.length, cells.length) }, (_, index) => cells[index] ?? null);
  const extra = shown.slice(headers.length).filter(Boolean).length;

  function finish(change: Fix) {
    onFix(change);
    onClose();
  }

  return (
    <Dialog
      title={`Edit line ${count(reject.line)}`}
      onClose={onClose}
      onSubmit={() => finish({ cells: shown.slice(0, headers.length) })}
      actions={
        <>
          <Button onClick={() => finish({ discard: true })}>Discard row</Button>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={extra > 0}>
            {reject.held ? "Save and accept row" : "Save row"}
          </Button>
        </>
      }
    >
      {reject.index < 0 && <p className="muted">In the file, this row {plainWords(reject.reason)}.</p>}
      <code className={styles.raw}>{reject.row}</code>
      <div className={styles.cells}>
        {shown.map((value, index) => {
          const name = headers[index] ?? `Extra value ${index - headers.length + 1}`;
          return (
            <div key={index}>
              <label>
                <span className="truncate">{name || `Column ${index + 1}`}</span>
                <TextInput
                  placeholder={value === null ? "NULL" : ""}
                  invalid={index >= headers.length && Boolean(value)}
                  value={value ?? ""}
                  onChange={(text) => setCells(shown.with(index, text || null))}
                />
              </label>
              <IconButton
                icon={Minus}
                label="Remove this value, and move the later ones up"
                onClick={() => setCells(shown.toSpliced(index, 1))}
              />
              <IconButton
                icon={Plus}
                label="Make room here, and move the later values down"
                onClick={() => setCells(shown.toSpliced(index, 0, null).slice(0, shown.at(-1) ? undefined : -1))}
              />
            </div>
          );
        })}
      </div>
      {extra > 0 && (
        <Callout kind="warning">
          {plural(extra, "value has", "values have")} no column yet. Move or remove values until all fit.
        </Callout>
      )}
    </Dialog>
  );
}
