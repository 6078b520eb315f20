import { useMutation } from "@tanstack/react-query";
import { api, data, hasCode, queryClient, type Schemas } from "../api";
import { toastError } from "../ui";
import { createSavedStore, useStore } from "../ui/store";
import { flowQuery, refreshFlow, type Flow } from "./queries";

type Edits = Partial<Pick<Flow, "sql" | "connection" | "options">>;

/** With the version that the first of them was made from. */
type Unsaved = Edits & Pick<Flow, "version">;

/** By flow, what has been typed and not saved. It survives a reload. */
const unsaved = createSavedStore<Partial<Record<string, Unsaved>>>("flows", {});

function keep(id: string, edits: Unsaved | undefined) {
  unsaved.set({ ...unsaved.get(), [id]: edits });
}

/** Gives the flow's new version. Unsaved edits move on to it, since the user's own change is no conflict. */
export async function changeFlow(id: string, version: string, body: Schemas["FlowRequest"]): Promise<string> {
  const saved = await data(api.PUT("/api/flows/{id}", { params: { path: { id }, query: { version } }, body }));
  queryClient.setQueryData(flowQuery(id).queryKey, saved);
  const edits = unsaved.get()[id];
  if (edits?.version === version) keep(id, { ...edits, version: saved.version });
  await refreshFlow(id);
  return saved.version;
}

/** The flow as its editor sees it, and the means to save that. A save gives the version that the editor then shows. */
export function useEdits(flow: Flow) {
  const { id, name, folder, version } = flow;
  const kept = useStore(unsaved)[id];
  const edits = flow.level === "edit" ? kept : undefined;
  const saving = useMutation({
    async mutationFn() {
      if (!edits) return version;
      const { sql, connection, options } = edits;
      const saved = await changeFlow(id, edits.version, { name, folder, sql, connection, options });
      const latest = unsaved.get()[id];
      if (latest && latest.sql === sql && latest.connection === connection && latest.options === options)
        keep(id, undefined);
      return saved;
    },
    // A conflict shows on the screen, once the flow has been read again.
    onError: (error) => hasCode(error, "edit_conflict") || toastError(error),
  });
  return {
    edited: { ...flow, ...edits },
    isUnsaved: edits !== undefined,
    isInConflict: edits !== undefined && edits.version !== version && !saving.isPending,
    saving,
    edit: (changes: Edits) => keep(id, { version, ...unsaved.get()[id], ...changes }),
    keepOverLatest: () => keep(id, { ...unsaved.get()[id], version }),
    discard: () => keep(id, undefined),
  };
}
