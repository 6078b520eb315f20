import { api, data, type Schemas } from "../api";
import { Badge, DataGrid, ErrorState, LoadingState, openDialog, usePagedRows } from "../ui";
import { capitalised, count } from "../ui/format";
import { plainWords } from "../words";
import styles from "./rejects.module.css";
import { RowDialog } from "./RowDialog";
import { rejectsKey, useFixes, type Fix, type Reject } from "./useFixes";

const COLUMNS = [
  { title: "Column" },
  { title: "Value", width: 170 },
  { title: "Reason", width: 290 },
  { title: "Row", width: 140 },
  { title: "Row in the file", width: 480 },
];
const [VALUE, ACTIONS, WHOLE_ROW] = [1, 3, 4];

interface RejectsGridProps {
  importId: string;
  summary: Schemas["RejectSummary"] | undefined;
  /** Only the rejects of the file column at this place. */
  index: number | undefined;
  editable: boolean;
}

/** A line for each failing cell, or for each row that fails as a whole. */
export function RejectsGrid({ importId, summary, index, editable }: RejectsGridProps) {
  const { fix, fixCell } = useFixes(importId);
  const { first, grid, error, refetch } = usePagedRows({
    queryKey: [...rejectsKey(importId), "pages", index],
    fetchPage: (range, signal) =>
      data(
        api.GET("/api/imports/{id}/rejects", {
          params: { path: { id: importId }, query: { index, ...range } },
          signal,
        }),
      ),
  });
  if (error) return <ErrorState title="The rejects could not be read" error={error} onRetry={refetch} />;
  if (!first) return <LoadingState />;

  const columnOf = (reject: Reject) =>
    summary?.columns.find(({ index }) => index === reject.index)?.column ?? reject.column;
  const isOpen = (reject: Reject) => editable && !reject.loaded;

  function editRow(reject: Reject) {
    const onFix = (change: Fix) => fix({ line: reject.line, seen: reject.cells, ...change });
    openDialog((close) => <RowDialog reject={reject} headers={summary?.headers ?? []} onFix={onFix} onClose={close} />);
  }

  function buttonsOf(reject: Reject, column: number) {
    const { line, index, held } = reject;
    if (column === VALUE && index < 0) return <CellButton label="Edit row" onClick={() => editRow(reject)} />;
    if (column !== ACTIONS) return undefined;
    return (
      <span className={styles.rowActions}>
        <CellButton label="Discard" onClick={() => fix({ line, discard: true })} />
        {held && <CellButton label="Accept" onClick={() => fix({ line, accept: true })} />}
      </span>
    );
  }

  return (
    <DataGrid
      label="Rejects"
      columns={COLUMNS}
      {...grid}
      firstColumn={VALUE}
      gutterTitle="Line"
      gutterWidth={76}
      renderGutter={({ line }) => count(line)}
      value={(reject, column) => {
        if (column === VALUE) return valueOf(reject);
        if (column === ACTIONS) return undefined;
        if (column === WHOLE_ROW) return reject.row;
        return column === 0 ? (columnOf(reject) ?? "Whole row") : reasonOf(reject);
      }}
      renderCell={(reject, column) => (isOpen(reject) ? buttonsOf(reject, column) : undefined)}

      cellTone={({ fixed, loaded }, column) =>
        column !== VALUE ? undefined : loaded ? "muted" : fixed ? "fixed" : "bad"
      }
      editing={{
        isEditable: (reject, column) => column === VALUE && reject.index >= 0 && isOpen(reject),
        save: (reject, _, value) => fixCell(reject, columnOf(reject), value ?? ""),
      }}
      onOpen={(reject, column) => {
        const opens = isOpen(reject) && [VALUE, ACTIONS, WHOLE_ROW].includes(column);
        if (opens) editRow(reject);
        return opens;
      }}
    />
  );
}

/** The keyboard reaches the same through the row's dialog. */
function CellButton({ label, onClick }: { label: string; onClick: () => void }) {
  return (
    <button
      type="button"
      tabIndex={-1}
      onClick={({ detail }) => {
        // The second click of a double click would meet the row that has moved up.
        if (detail < 2) onClick();
      }}
    >
      <Badge tone="accent">{label}</Badge>
    </button>
  );
}

function valueOf({ index, fixed, fix, value }: Reject): string | null | undefined {
  return index < 0 ? undefined : ((fixed ? fix : value) ?? null);
}

function reasonOf({ index, fixed, fix, loaded, held, value, reason }: Reject): string {
  if (fixed && index >= 0 && fix === value) return "Accepted as it is";
  if (fixed) return index < 0 ? "Fixed" : `Fixed. It was ${value ? `“${value}”` : "empty"}`;
  const words = plainWords(reason.replace(/^is /, ""));
  if (held) return `Held back: ${words}`;
  return loaded ? `Stored as NULL: ${words}` : capitalised(words);
}
