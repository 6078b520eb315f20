import { Button } from "../ui";
import { plainWords, suggestionsIn, valueLabel } from "../words";
import type { Choices } from "./Choices";
import type { Wizard } from "./useWizard";
import styles from "./wizard.module.css";

/** The suggestions that a click can follow, with the words for its button. */
const FOLLOWED: Partial<Record<string, (value: string) => string>> = {
  null: (word) => `Read “${word}” as NULL`,
  "skip-footer": (rows) => (rows === "0" ? "Load those rows" : "Leave those rows out"),
  "empty-cells": (policy) => valueLabel("empty-cells", policy),
  header: (row) => (row === "none" ? "Read it without a header" : `Use row ${row} as the header`),
  quote: (quote) => (quote === "none" ? "Treat quotes as ordinary characters" : `Use ${quote} as the quote`),
  "json-path": (path) => (path === "$" ? "Read the whole document" : `Read ${path}`),
};
/** After these, the file may have other columns and so other questions. */
const REREAD = ["header", "quote", "json-path"];

/** A button for each setting that a message suggests. */
export function Suggestions({ wizard, message }: { wizard: Wizard; message: string }) {
  return suggestionsIn(message).map(({ option, value }) => {
    // Capitals stand for what the user would type, but a word that means NULL may be written in them.
    const label = option !== "null" && /^[A-Z]+$/.test(value) ? undefined : FOLLOWED[option]?.(value);
    const change = (choices: Choices) => choices.answer({ option, value, meaning: "" });
    return (
      label && (
        <Button
          key={label}
          size="small"
          onClick={() => (REREAD.includes(option) ? wizard.rethink : wizard.edit)(change)}
        >
          <span className="truncate">{label}</span>
        </Button>
      )
    );
  });
}

/** Without a wizard they can only be read. */
export function Notes({ notes, wizard }: { notes: string[]; wizard?: Wizard }) {
  return (
    <ul className={styles.notes}>
      {notes.map((note, index) => (
        <li key={index}>
          {plainWords(note)}
          {wizard && <Suggestions wizard={wizard} message={note} />}
        </li>
      ))}
    </ul>
  );
}
