import { FileWarning } from "lucide-react";
import { useMemo } from "react";
import { DataGrid, EmptyState, StatusBar, type GridColumn } from "../../ui";
import * as format from "../../ui/format";
import { readingOf } from "../model";
import { Notes } from "../Notes";
import { Section, StepLayout } from "../StepLayout";
import type { StepProps } from "../useWizard";
import { ReadSettings } from "./ReadSettings";
import { Sheets } from "./Sheets";

export function FileStep(props: StepProps) {
  const { notes } = props.review.report;
  const side = (
    <>
      <Sheets {...props} />
      <ReadSettings {...props} />
      {notes.length > 0 && (
        <Section title="Noticed">
          <Notes notes={notes} wizard={props.wizard} />
        </Section>
      )}
    </>
  );
  return (
    <StepLayout {...props} side={side}>
      <Preview {...props} />
    </StepLayout>
  );
}

/** The file's first rows as they are written, under the columns that they will become. */
function Preview({ wizard, review }: StepProps) {
  const { header } = readingOf(review);
  const rows = useMemo(() => [...review.above, ...review.written], [review]);
  const columns = useMemo(() => {
    const width = Math.max(review.fields.length, ...rows.map(({ cells }) => cells.length));
    return Array.from({ length: width }, (_, index): GridColumn => {
      const field = review.fields[index];
      const column = review.report.columns[field?.column ?? -1];
      return { title: column?.name ?? field?.header ?? "", note: column?.type };
    });
  }, [review, rows]);

  if (rows.length === 0 && columns.length === 0) {
    return (
      <EmptyState icon={FileWarning} title="There is nothing to show yet">
        Change how the file is read, or close this tab and drop another.
      </EmptyState>
    );
  }
  const hasHeaderRow = header !== undefined && !wizard.isSettled;
  return (
    <>
      <DataGrid
        label="The file's first rows"
        columns={columns}
        rowCount={rows.length}
        row={(index) => rows[index]}
        value={({ cells }, column) => cells[column] || undefined}
        gutterTitle={readingOf(review).format === "csv" ? "Line" : "Row"}
        renderGutter={({ line }) => format.count(line)}
        rowTone={({ line }, index) => (line === header ? "header" : index < review.above.length ? "muted" : undefined)}
        gutterAction={
          hasHeaderRow
            ? {
                label: ({ line }) => `Make row ${line} the header`,
                run: ({ line }) => wizard.rethink((choices) => choices.set("header", String(line))),
              }
            : undefined
        }
        empty={<EmptyState title="The file has no rows" />}
      />
      <StatusBar>
        <span className="truncate">
          {format.plural(review.fields.length, "column")} · the first {format.plural(review.written.length, "row")}, as
          written{hasHeaderRow && " · click a row's number to make it the header"}
        </span>
      </StatusBar>
    </>
  );
}
