import { FileText, Table2 } from "lucide-react";
import { Tooltip } from "../../ui";
import * as format from "../../ui/format";
import type { Report } from "../model";
import styles from "./result.module.css";

const WIDTH = 400;
const ALL_ROWS = 110;
const THINNEST = 3;
/** Room for a band's label at its right end. */
const LEAST_ROOM = 34;
const KINDS = ["inserted", "updated", "skipped", "rejected"] as const;

function bandsOf(rows: Report["rows"]) {
  let [left, right] = [0, 0];
  const bands = KINDS.filter((kind) => rows[kind] > 0).map((kind) => {
    const height = Math.max(THINNEST, (ALL_ROWS * rows[kind]) / rows.read);
    const room = Math.max(LEAST_ROOM, height + 10);
    const band = { kind, count: rows[kind], height, room, from: left + height / 2, to: right + room / 2 };
    [left, right] = [left + height, right + room];
    return band;
  });
  return { bands, height: right, inset: (right - left) / 2 };
}

/** Where the file's rows went, as bands as wide as their shares. */
export function FlowPicture({ report: { file, table, rows, rowsBefore, rowsAfter } }: { report: Report }) {
  const { bands, height, inset } = bandsOf(rows);
  return (
    <figure className={styles.flow} aria-label="Where the rows went">
      <div className={styles.end}>
        <FileText aria-hidden />
        <strong className="truncate" title={file}>
          {file}
        </strong>
        <span>{format.plural(rows.read, "row")}</span>
      </div>
      <svg viewBox={`0 0 ${WIDTH} ${height}`} preserveAspectRatio="none" height={height} aria-hidden>
        {bands.map(({ kind, count, from, to, height: thickness }) => {
          const edge = (shift: number) => [from + inset + shift, to + shift] as const;
          const [[a, b], [d, c]] = [edge(-thickness / 2), edge(thickness / 2)];
          const half = WIDTH / 2;
          return (
            <Tooltip
              key={kind}
              content={`${format.plural(count, "row")} ${kind}, ${format.percent(count / rows.read)}`}
            >
              <path
                data-kind={kind}
                d={`M0 ${a}C${half} ${a} ${half} ${b} ${WIDTH} ${b}V${c}C${half} ${c} ${half} ${d} 0 ${d}Z`}
              />
            </Tooltip>
          );
        })}
      </svg>
      <ul>
        {bands.map(({ kind, count, room }) => (
          <li key={kind} data-kind={kind} style={{ height: room }}>
            <strong>{format.count(count)}</strong> {kind}
          </li>
        ))}
      </ul>
      <div className={styles.end}>
        <Table2 aria-hidden />
        <strong className="truncate" title={table}>
          {table}
        </strong>
        {rowsBefore !== undefined && (
          <span>
            {format.count(rowsBefore)} → {format.plural(rowsAfter ?? rowsBefore, "row")}
          </span>
        )}
      </div>
    </figure>
  );
}
