import { api, data, type Schemas } from "../api";
import { Badge, DataGrid, ErrorState, LoadingState, openDialog, usePagedRows } from "../ui";
import { capitalised, count } from "../ui/format";
import { plainWords } from "../words";
import { RowDialog } from "./RowDialog";
import { rejectsKey, useFixes, type Reject } from "./useFixes";

const COLUMNS = [
  { title: "Column" },
  { title: "Value", width: 170 },
  { title: "Reason", width: 290 },
  { title: "Row in the file", width: 480 },
];
const [VALUE, WHOLE_ROW] = [1, 3];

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
    const onSave = (cells: (string | null)[]) => fix({ line: reject.line, cells });
    openDialog((close) => (
      <RowDialog reject={reject} headers={summary?.headers ?? []} onSave={onSave} onClose={close} />
    ));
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
        if (column === WHOLE_ROW) return reject.row;
        return column === 0 ? (columnOf(reject) ?? "Whole row") : reasonOf(reject);
      }}
      renderCell={(reject, column) =>
        column === VALUE && reject.index < 0 && isOpen(reject) ? (
          <button type="button" tabIndex={-1} onClick={() => editRow(reject)}>
            <Badge tone="accent">Edit row</Badge>
          </button>
        ) : undefined
      }
      cellTone={({ fixed, loaded }, column) =>
        column !== VALUE ? undefined : loaded ? "muted" : fixed ? "fixed" : "bad"
      }
      editing={{
        isEditable: (reject, column) => column === VALUE && reject.index >= 0 && isOpen(reject),
        save: (reject, _, value) => fixCell(reject, columnOf(reject), value ?? ""),
      }}
      onOpen={(reject, column) => {
        const opens = isOpen(reject) && (column === VALUE || column === WHOLE_ROW);
        if (opens) editRow(reject);
        return opens;
      }}
    />
  );
}

function valueOf({ index, fixed, fix, value }: Reject): string | null | undefined {
  return index < 0 ? undefined : ((fixed ? fix : value) ?? null);
}

function reasonOf({ index, fixed, loaded, value, reason }: Reject): string {
  if (fixed) return index < 0 ? "Fixed" : `Fixed. It was ${value ? `“${value}”` : "empty"}`;
  const words = plainWords(reason.replace(/^is /, ""));
  return loaded ? `Stored as NULL: ${words}` : capitalised(words);
}
