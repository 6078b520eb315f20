import { useMutation, useQueryClient } from "@tanstack/react-query";
import { api, data, refreshStored, SHOWN_IN_PLACE, type Schemas } from "../api";
import { useConnection } from "../connections";
import { Button, Callout, Dialog, openDialog, toast, toastError } from "../ui";
import { plural } from "../ui/format";
import { errorWords } from "../words";
import { fileName, importQuery, type PastImport } from "./queries";

/** Gives the function that asks once, and then undoes an import and its retries. It resolves to whether that was done. */
export function useUndo(): (importId: string) => Promise<boolean> {
  const queryClient = useQueryClient();
  return async (importId) => {
    const entry = await queryClient.query({ ...importQuery(importId), staleTime: 0 }).catch(toastError);
    if (!entry) return false;
    return new Promise((resolve) => {
      openDialog((close) => (
        <UndoDialog
          entry={entry}
          onClose={(undone) => {
            close();
            resolve(undone);
          }}
        />
      ));
    });
  };
}

function UndoDialog({ entry, onClose }: { entry: PastImport; onClose: (undone: boolean) => void }) {
  const { id = "", retries, rows, table } = entry;
  const production = useConnection(entry.connectionName)?.production ?? false;

  const undoing = useMutation({
    meta: SHOWN_IN_PLACE,
    mutationFn: () =>
      data(api.POST("/api/imports/{id}/undo", { params: { path: { id }, query: { yes: production } } })),
    onSuccess(undone) {
      toast(`Undone: ${outcome(undone)}.`);
      onClose(true);
    },
    onSettled: () => void refreshStored(),
  });
  const dismiss = () => {
    if (!undoing.isPending) onClose(false);
  };

  return (
    <Dialog
      title={production ? "Undo this import in production?" : "Undo this import?"}
      size="small"
      danger={production}
      onClose={dismiss}
      actions={
        <>
          <Button disabled={undoing.isPending} onClick={dismiss}>
            Cancel
          </Button>
          <Button variant={production ? "danger" : "primary"} busy={undoing.isPending} onClick={() => undoing.mutate()}>
            Undo import
          </Button>
        </>
      }
    >
      <p>
        This removes the {plural(rows.inserted, "row")} that <strong>{fileName(entry)}</strong> put into{" "}
        <strong>{table}</strong>
        {rows.updated > 0 && `, and restores the ${plural(rows.updated, "row")} that it updated`}
        {(entry.mode === "replace" || entry.options.supersede) && ", and brings back the rows that it replaced"}. A
        table or a column that it alone created goes too.
      </p>
      {retries.length > 0 && <p>Its {plural(retries.length, "later import")} of fixed rows will be undone with it.</p>}
      {production && <p>The connection {entry.connectionName} is marked production.</p>}
      {undoing.error && (
        <Callout kind="error" title="The import was not undone">
          {errorWords(undoing.error)}
        </Callout>
      )}
    </Dialog>
  );
}

function outcome({ removed, restored, droppedTable, droppedColumns }: Schemas["Undone"]): string {
  return [
    `removed ${plural(removed, "row")}`,
    restored > 0 && `restored ${plural(restored, "row")}`,
    droppedTable
      ? "dropped the table"
      : droppedColumns.length > 0 && `dropped ${plural(droppedColumns.length, "column")}`,
  ]
    .filter(Boolean)
    .join(", ");
}
