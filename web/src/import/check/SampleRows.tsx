import { useMemo } from "react";
import type { Schemas } from "../../api";
import { alignmentOf, DataGrid, EmptyState, type GridColumn } from "../../ui";
import * as format from "../../ui/format";
import type { Review } from "../model";
import styles from "./check.module.css";

type Row = Schemas["Converted"];

function flawAt({ flaws }: Row, column: number) {
  return flaws.find((flaw) => flaw.column === column);
}

/** The first rows after conversion. A bad cell shows its value as it is written. */
export function SampleRows({ review }: { review: Review }) {
  const { sample, report } = review;
  const columns = useMemo(
    () =>
      report.columns.map((column): GridColumn => ({
        title: column.name,
        note: column.type,
        align: alignmentOf(column.type),
        header: <ColumnHealth column={column} />,
      })),
    [report],
  );
  return (
    <DataGrid
      label="The first rows as they will be stored"
      headerHeight={46}
      gutterTitle="Line"
      columns={columns}
      rowCount={sample.length}
      row={(index) => sample[index]}
      value={(row, column) =>
        row.cells.length === 0 && column === 0 ? row.text : (flawAt(row, column)?.value ?? row.cells[column])
      }
      renderGutter={({ line }) => format.count(line)}
      rowTone={({ flaws }) => (flaws.length > 0 ? "bad" : undefined)}
      cellTone={(row, column) => (row.cells.length === 0 || flawAt(row, column) ? "bad" : undefined)}
      cellHint={(row, column) => {
        const flaw = flawAt(row, column) ?? row.flaws.find((other) => other.column === undefined);
        return flaw && `This ${flaw.column === undefined ? "row" : "value"} ${flaw.reason}.`;
      }}
      empty={<EmptyState title="There are no rows to show" />}
    />
  );
}

function ColumnHealth({ column: { name, type, valid, empty, bad } }: { column: Schemas["Column"] }) {
  const counts = `${format.count(valid)} valid, ${format.count(empty)} empty, ${format.count(bad)} bad`;
  return (
    <div className={styles.health} title={`${name} (${type}): ${counts}`}>
      <span className="truncate">
        {name} <small>{type}</small>
      </span>
      <span className={styles.bar} role="img" aria-label={counts}>
        {Object.entries({ valid, empty, bad }).map(
          ([kind, count]) => count > 0 && <i key={kind} data-kind={kind} style={{ flexGrow: count }} />,
        )}
      </span>
    </div>
  );
}

const FAILING_COLUMNS: GridColumn[] = [
  { title: "Why", width: 380 },
  { title: "The row in the file", width: 900 },
];

export function FailingRows({ review: { failing, report } }: { review: Review }) {
  const why = ({ flaws }: Row) =>
    flaws
      .map(({ column = -1, value, reason }) => {
        const name = report.columns[column]?.name;
        return name ? `${name}: ${value ? `"${value}"` : "the cell"} ${reason}` : `The row ${reason}`;
      })
      .join("; ");
  return (
    <DataGrid
      label="The failing rows"
      gutterTitle="Line"
      columns={FAILING_COLUMNS}
      rowCount={failing.length}
      row={(index) => failing[index]}
      value={(row, column) => (column === 0 ? why(row) : row.text)}
      renderGutter={({ line }) => format.count(line)}
      rowTone={() => "bad"}
    />
  );
}
