import { ArrowLeftRight, CircleSlash, ArrowRight, Check, Trash2, type LucideIcon } from "lucide-react";
import type { Schemas } from "../api";
import { Button, confirm, openDialog, ProgressBar, SidePanel, Spinner } from "../ui";
import { count, plural } from "../ui/format";
import { MapValueDialog, quoted } from "./MapValueDialog";
import styles from "./rejects.module.css";
import { useBulkFix, useFixes, type Fix } from "./useFixes";

type ColumnRejects = Schemas["ColumnRejects"];

const VALUES_OFFERED = 3;

interface BulkFixesProps {
  importId: string;
  columns: ColumnRejects[];
  heldRows: number;
  disabled: boolean;
}

export function BulkFixes({ importId, columns, heldRows, disabled }: BulkFixesProps) {
  const { fix, isFixing } = useFixes(importId);
  const bulk = useBulkFix(importId);
  const open = columns.filter(({ column, open }) => column !== undefined && open > 0);
  return (
    <SidePanel label="Fix many at once">
      <h2 className={styles.title}>Fix many at once {isFixing && <Spinner label="Fixing" />}</h2>
      {bulk.job && bulk.isRunning && (
        <div className={styles.fixing}>
          <ProgressBar label="Fix" value={bulk.job.progress} />
          <Button size="small" onClick={bulk.cancel}>
            Stop
          </Button>
        </div>
      )}
      {open.length === 0 && heldRows === 0 && (
        <p className="muted">
          {columns.some(({ open }) => open > 0)
            ? "Rows that fail as a whole are fixed one by one."
            : "Every bad cell here has a new value. It is checked when you import the fixed rows."}
        </p>
      )}
      {open.map((rejects) => (
        <fieldset key={rejects.index} className={styles.fixes} disabled={disabled || isFixing}>
          <legend className="truncate">{rejects.column}</legend>
          <ColumnFixes rejects={rejects} fix={(change) => fix({ column: rejects.column, ...change })} />
        </fieldset>
      ))}
      {heldRows > 0 && (
        <fieldset className={styles.fixes} disabled={disabled || isFixing}>
          <legend>Rows that repeat a key</legend>
          <RepeatFixes rows={heldRows} fix={(change) => fix({ repeats: true, ...change })} />
        </fieldset>
      )}
    </SidePanel>
  );
}

function ColumnFixes({ rejects, fix }: { rejects: ColumnRejects; fix: (change: Fix) => void }) {
  const { column = "", open, swappable, values } = rejects;
  // Dates that a swap cures need no list of their own.
  const offered = swappable > 0 ? [] : values.slice(0, VALUES_OFFERED);

  function map(from: string) {
    openDialog((close) => <MapValueDialog rejects={rejects} first={from} onSave={fix} onClose={close} />);
  }

  async function setToNull() {
    const body = `This puts NULL in ${plural(open, "bad cell")} of ${column}. Nothing is stored until you import the fixed rows.`;
    if (await confirm({ title: "Set the bad values to NULL?", body, action: "Set to NULL" })) fix({ value: "" });
  }

  return (
    <>
      {swappable > 0 && (
        <FixButton
          icon={ArrowLeftRight}
          label="Swap day and month"
          cells={swappable}
          onClick={() => fix({ swapDayMonth: true })}
        />
      )}
      {offered.map(({ value, count }) => (
        <FixButton
          key={value}
          icon={ArrowRight}
          label={`Map ${quoted(value)} to…`}
          cells={count}
          onClick={() => map(value)}
        />
      ))}
      {values.length > offered.length && (
        <FixButton
          icon={ArrowRight}
          label={offered.length > 0 ? "Map another value…" : "Map a value…"}
          onClick={() => map(values[offered.length]?.value ?? "")}
        />
      )}
      <FixButton icon={CircleSlash} label="Bad values to NULL" cells={open} onClick={() => void setToNull()} />
      <FixButton icon={Trash2} label="Discard their rows" cells={open} onClick={() => fix({ discard: true })} />
    </>
  );
}

function RepeatFixes({ rows, fix }: { rows: number; fix: (change: Fix) => void }) {
  async function accept() {
    const body = `${plural(rows, "row is", "rows are")} then imported with the fixed ones. An import that updates rows overwrites those that have the same keys.`;
    if (await confirm({ title: "Accept the rows that repeat a key?", body, action: "Accept" })) fix({ accept: true });
  }

  return (
    <>
      <FixButton icon={Check} label="Accept them" cells={rows} onClick={() => void accept()} />
      <FixButton icon={Trash2} label="Discard them" cells={rows} onClick={() => fix({ discard: true })} />
    </>
  );
}

interface FixButtonProps {
  icon: LucideIcon;
  label: string;
  cells?: number;
  onClick: () => void;
}

function FixButton({ icon: Icon, label, cells, onClick }: FixButtonProps) {
  return (
    <button type="button" onClick={onClick}>
      <Icon aria-hidden />
      <span className="truncate">{label}</span> {cells !== undefined && <small>{count(cells)}</small>}
    </button>
  );
}
