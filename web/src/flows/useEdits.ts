import { useMutation } from "@tanstack/react-query";
import { createSavedStore, useStore } from "../ui/store";
import { changeFlow, type Flow } from "./queries";

type Edits = Partial<Pick<Flow, "sql" | "connection" | "options">>;

/** By flow, what has been typed and not saved. It survives a reload. */
const unsaved = createSavedStore<Partial<Record<string, Edits>>>("flows", {});

function keep(id: string, edits: Edits | undefined) {
  unsaved.set({ ...unsaved.get(), [id]: edits });
}

/** The flow as its editor sees it, and the means to save that. */
export function useEdits(flow: Flow) {
  const kept = useStore(unsaved)[flow.id];
  const edits = flow.level === "edit" ? kept : undefined;
  const saving = useMutation({
    async mutationFn() {
      if (!edits) return;
      await changeFlow(flow, edits);
      if (unsaved.get()[flow.id] === edits) keep(flow.id, undefined);
    },
  });
  return {
    edited: { ...flow, ...edits },
    isUnsaved: edits !== undefined,
    saving,
    edit: (changes: Edits) => keep(flow.id, { ...unsaved.get()[flow.id], ...changes }),
    discard: () => keep(flow.id, undefined),
  };
}
