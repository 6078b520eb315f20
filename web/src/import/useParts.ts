import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, data, type Schemas } from "../api";
import { importQuery } from "../history/queries";
import { toastError } from "../ui";
import { addDraft, changeDraft, findDraft } from "./drafts";
import { joinTable, splitTable, type Draft, type SavedDraft } from "./model";

export type Part = Schemas["UploadedTable"];

/** A draft for another table of the same upload. It shares only the way to the database, and the folder. */
function sibling(of: Draft, title: string, { entry, options }: Pick<Draft, "entry" | "options">): Draft {
  const {
    upload,
    connection,
    options: { folder },
  } = of;
  return {
    upload,
    connection,
    title,
    step: "file",
    answers: [],
    entry,
    options: { ...options, ...(folder && { folder }) },
  };
}

/** The tables in an upload. An archive's files each get a tab as soon as they are known. */
export function useParts({ id, draft, upload }: SavedDraft, enabled: boolean) {
  const params = { path: { id: upload.id }, query: { limit: 1000 } };
  const { data: parts, isPending } = useQuery({
    queryKey: ["parts", upload.id],
    queryFn: async () => (await data(api.GET("/api/uploads/{id}/tables", { params }))).items,
    enabled,
    staleTime: Infinity,
  });

  const superseded = draft.options.supersede?.[0];
  const earlier = useQuery({ ...importQuery(superseded ?? ""), enabled: superseded !== undefined });
  const isKnown = !isPending && (superseded === undefined || !earlier.isPending);
  const wanted = earlier.data?.archiveEntry;

  useEffect(() => {
    const latest = findDraft(id)?.draft;
    const entries = [...new Set(parts?.flatMap(({ entry }) => entry ?? []))];
    const first = entries.find((entry) => entry === wanted) ?? entries[0];
    if (!isKnown || !latest || latest.entry !== undefined || first === undefined) return;
    changeDraft(id, (before) => ({ ...before, entry: first }));
    // A corrected archive replaces one import, and its other files have been imported before.
    const others = latest.options.supersede && first === wanted ? [] : entries.filter((entry) => entry !== first);
    const { table } = latest.options;
    void addInTurn(others.map((entry) => sibling(latest, entry, { entry, options: table ? { table } : {} })));
  }, [id, parts, isKnown, wanted]);

  const sheets = parts?.filter((part) => part.sheet !== undefined && part.entry === draft.entry) ?? [];
  return {
    isKnown,
    /** The visible sheets, if there are several. */
    sheets,
    /** Gives each of these sheets a tab and a table of its own, in the schema of `beside`. */
    openSheets(chosen: Part[], beside: string) {
      void addInTurn(
        chosen.map(({ entry, sheet = "", name }) => {
          const options = { sheet: [sheet], table: [joinTable(splitTable(beside).schema, name)] };
          return sibling(draft, `${upload.name} [${sheet}] → ${name}`, { entry, options });
        }),
      );
    },
  };
}

async function addInTurn(drafts: Draft[]) {
  try {
    for (const draft of drafts) await addDraft(draft);
  } catch (error) {
    toastError(error);
  }
}
