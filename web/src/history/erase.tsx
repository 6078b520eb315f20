import { api, data, refreshStored, withConfirmation, type Schemas } from "../api";
import type { TableRef } from "../table/queries";
import { Button, Dialog, openDialog, toast, toastError } from "../ui";
import { plural } from "../ui/format";
import { fileName, type PastImport } from "./queries";

export function eraseImport(entry: PastImport) {
  const path = { id: entry.id ?? "" };
  erase(`Erase the import of ${fileName(entry)}?`, (yes) =>
    data(api.POST("/api/imports/{id}/erase", { params: { path, query: { yes } } })),
  );
}

export function eraseTable(table: TableRef) {
  erase(`Erase all imports into ${table.table}?`, (yes) =>
    data(api.POST("/api/table/erase", { params: { query: { ...table, yes } } })),
  );
}

function erase(title: string, call: (yes: boolean) => Promise<Schemas["Erased"]>) {
  void withConfirmation(call, { title, action: "Erase for good", danger: true })
    .then((erased) => erased && showOutcome(erased))
    .catch(toastError)
    .finally(() => void refreshStored());
}

/** What is left must be read, so it does not pass by in a toast. */
function showOutcome({ imports, originals, uploads, rejects, stays }: Schemas["Erased"]) {
  const outcome = `Erased ${plural(imports.length, "import")}, with ${plural(originals, "original")}, ${plural(uploads, "upload")} and ${plural(rejects, "reject")}.`;
  if (stays.length === 0) {
    toast(outcome);
    return;
  }
  openDialog((close) => (
    <Dialog title="Erased" size="small" onClose={close} actions={<Button onClick={close}>Done</Button>}>
      {[outcome, ...stays].map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
    </Dialog>
  ));
}
