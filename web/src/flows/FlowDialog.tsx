import { useNavigate } from "@tanstack/react-router";
import { api, data, queryClient } from "../api";
import { useConnections } from "../connections";
import { FolderField, useFolders, useMe } from "../team";
import { NameField, openForm } from "../team/forms";
import { flowQuery, type Flow } from "./queries";
import { changeFlow } from "./useEdits";

interface Naming {
  name: string;
  folder?: string;
}

function fields({ name, folder }: Naming, change: (changes: Partial<Naming>) => void) {
  return (
    <>
      <NameField value={name} onChange={(name) => change({ name })} />
      <FolderField value={folder} onChange={(chosen) => change({ folder: chosen?.id })} />
    </>
  );
}

/** Gives the function that asks for a name, and opens a new flow. */
export function useNewFlow() {
  const navigate = useNavigate();
  const { admin } = useMe();
  const first = useFolders().data?.find(({ level }) => level === "edit");
  const connection = useConnections().data?.[0]?.name;
  return () =>
    openForm<Naming>({
      title: "New flow",
      action: "Create",
      initial: { name: "", folder: admin ? undefined : first?.id },
      fields,
      async save(naming) {
        const { id } = await data(api.POST("/api/flows", { body: { ...naming, connection } }));
        await navigate({ to: "/flows/$id", params: { id } });
      },
    });
}

export function renameFlow(flow: Flow) {
  openForm<Flow>({
    title: `Change ${flow.name}`,
    action: "Save",
    initial: flow,
    reload: () => queryClient.query({ ...flowQuery(flow.id), staleTime: 0 }),
    fields,
    save: ({ id, version, name, folder }) => changeFlow(id, version, { name, folder }),
  });
}
