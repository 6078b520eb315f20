import { useVirtualizer } from "@tanstack/react-virtual";
import { useState } from "react";
import { EmptyState, Spacer, StatusBar, TextInput, Toolbar } from "../../ui";
import * as format from "../../ui/format";
import { StepLayout } from "../StepLayout";
import type { StepProps } from "../useWizard";
import { Destination } from "./Destination";
import { FieldRow } from "./FieldRow";
import styles from "./map.module.css";
import { LoadSettings, TableRules, MatchSettings } from "./TableSettings";
import { UnfilledRow } from "./UnfilledRow";

const ROW_HEIGHT = 48;
const SEARCHED_FROM = 20;

export function MapStep(props: StepProps) {
  const side = (
    <>
      <Destination {...props} />
      <LoadSettings {...props} />
      <TableRules {...props} />
      <MatchSettings {...props} />
    </>
  );
  return (
    <StepLayout {...props} side={side}>
      <Columns {...props} />
    </StepLayout>
  );
}

/** The file's columns, and after them the table's that it does not fill. Only the rows in view are drawn. */
function Columns({ wizard, review }: StepProps) {
  const [search, setSearch] = useState("");
  const [scroller, setScroller] = useState<HTMLDivElement | null>(null);
  const { fields, table, report } = review;
  const matches = (...names: (string | undefined)[]) =>
    names.some((name) => name?.toLowerCase().includes(search.toLowerCase()));
  const filledFromFile = new Set(fields.map(({ column = -1 }) => report.columns[column]?.name));
  const lacking =
    report.columns.length === 0
      ? []
      : (table?.columns ?? []).filter(({ name, fillable }) => fillable && !filledFromFile.has(name));
  const rows = [
    ...fields.filter(({ header, column = -1 }) => matches(header, report.columns[column]?.name)),
    ...lacking.filter(({ name }) => matches(name)),
  ];
  const shown = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });

  if (fields.length === 0) return <EmptyState title="The file has no columns to map yet" />;
  return (
    <>
      {fields.length > SEARCHED_FROM && (
        <Toolbar>
          <TextInput
            className={styles.search}
            type="search"
            aria-label="Find a column"
            placeholder="Find a column"
            value={search}
            onChange={setSearch}
          />
        </Toolbar>
      )}
      <div
        ref={setScroller}
        className={styles.columns}
        role="table"
        aria-label="Columns"
        aria-rowcount={rows.length + 1}
      >
        <div role="row" className={styles.heading}>
          {["In the file", "Goes into", "Type", "Read as"].map((title) => (
            <span key={title} role="columnheader">
              {title}
            </span>
          ))}
        </div>
        <div role="rowgroup" inert={wizard.isSettled} style={{ height: shown.getTotalSize() }}>
          {shown.getVirtualItems().map(({ index, start }) => {
            const row = rows[index];
            if (!row) return null;
            const isField = "reference" in row;
            return (
              <div
                key={isField ? `file ${row.reference}` : `table ${row.name}`}
                role="row"
                aria-rowindex={index + 2}
                className={styles.row}
                style={{ top: start, height: ROW_HEIGHT }}
              >
                {isField ? (
                  <FieldRow wizard={wizard} review={review} field={row} />
                ) : (
                  <UnfilledRow wizard={wizard} column={row} />
                )}
              </div>
            );
          })}
        </div>
      </div>
      <StatusBar>
        {format.count(fields.filter(({ column }) => column !== undefined).length)} of{" "}
        {format.plural(fields.length, "column")} go into the table
        <Spacer />
        {lacking.length > 0 && `The file does not fill ${format.plural(lacking.length, "column")}`}
      </StatusBar>
    </>
  );
}
