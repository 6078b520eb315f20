import { useQuery } from "@tanstack/react-query";
import { EyeOff, Layers } from "lucide-react";
import { Badge, Button } from "../../ui";
import * as format from "../../ui/format";
import { draftsQuery } from "../drafts";
import { readingOf, type Sheet } from "../model";
import { Section } from "../StepLayout";
import type { StepProps } from "../useWizard";
import styles from "./Sheets.module.css";

function sizeOf({ rows, columns }: Sheet): string {
  if (columns === undefined) return "unreadable";
  if (columns === 0) return "empty";
  return `${rows === undefined ? "many" : format.count(rows)} × ${format.count(columns)}`;
}

/** A workbook's sheets. One is read in this tab, and the others can have tabs of their own. */
export function Sheets({ wizard, review }: StepProps) {
  const { sheet, sheets } = readingOf(review);
  const { data: drafts = [] } = useQuery(draftsQuery);
  const { upload, entry, options } = wizard.draft;
  if (!sheets) {
    const back = () => wizard.rethink((choices) => choices.without("sheet", "after-line"));
    return (
      options.sheet && (
        <Section title="Sheets">
          <Button onClick={back}>Back to the first sheet</Button>
        </Section>
      )
    );
  }
  const taken = drafts
    .filter(({ draft }) => draft.upload === upload && draft.entry === entry)
    .map(({ draft }) => draft.options.sheet?.[0] ?? wizard.parts.sheets[0]?.sheet);
  const others = wizard.parts.sheets.filter((part) => !taken.includes(part.sheet));
  return (
    <Section title="Sheets">
      <ul className={styles.sheets}>
        {sheets.map((each) => (
          <li key={each.name}>
            <button
              type="button"
              aria-pressed={each.name === sheet}
              onClick={() =>
                wizard.rethink((choices) =>
                  choices.without("header", "columns", "skip-footer", "after-line").set("sheet", each.name),
                )
              }
            >
              <span className="truncate" title={each.name}>
                {each.name}
              </span>
              {each.hidden && <Badge icon={EyeOff}>hidden</Badge>}
              <small className="figures">{sizeOf(each)}</small>
            </button>
          </li>
        ))}
      </ul>
      {others.length > 0 && (
        <Button icon={Layers} onClick={() => wizard.parts.openSheets(others, review.report.table ?? "")}>
          Also import {format.plural(others.length, "other sheet")}
        </Button>
      )}
    </Section>
  );
}
