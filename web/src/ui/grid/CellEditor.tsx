import { useRef, useState } from "react";
import styles from "./DataGrid.module.css";

interface CellEditorProps {
  label: string;
  value: string | null | undefined;
  onSave: (value: string | null) => void;
  onClose: () => void;
}

/** Enter or leaving saves a changed value, Shift+Enter breaks the line, and Esc discards. */
export function CellEditor({ label, value, onSave, onClose }: CellEditorProps) {
  // A text area holds every line break as \n.
  const before = (value ?? "").replace(/\r\n?/g, "\n");
  const [text, setText] = useState(before);
  // Closing moves the focus away, which must not save again, or save after Esc.
  const closed = useRef(false);

  function close(result: string | null) {
    if (closed.current) return;
    closed.current = true;
    if (result !== before) onSave(result);
    onClose();
  }

  return (
    <div
      className={styles.editor}
      onBlur={(event) => {
        if (!event.currentTarget.contains(event.relatedTarget)) close(text);
      }}
      onKeyDown={(event) => {
        if (event.key === "Escape") close(before);
      }}
    >
      <textarea
        aria-label={label}
        autoFocus
        rows={1}
        wrap="off"
        spellCheck={false}
        value={text}
        onFocus={(event) => event.target.select()}
        onMouseDown={(event) => {
          // The first click of a double click has opened the editor, and the second is not to undo its selection.
          const { selectionStart, selectionEnd } = event.currentTarget;
          if (event.detail > 1 && selectionEnd - selectionStart === text.length) event.preventDefault();
        }}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          close(text);
        }}
      />
      <button
        type="button"
        aria-label="Set to NULL"
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => close(null)}
      >
        NULL
      </button>
    </div>
  );
}
