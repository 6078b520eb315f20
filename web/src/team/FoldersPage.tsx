import { useQuery } from "@tanstack/react-query";
import { Pencil, Plus, Trash2, X } from "lucide-react";
import { allPages, api, data, latestOf, type Schemas } from "../api";
import { useConnections } from "../connections";
import { tablesQuery, type TableRef } from "../table/queries";
import { Badge, Button, Field, IconButton, Select, toastError } from "../ui";
import { FolderField } from "./FolderField";
import { foldersQuery, useFolders, type Folder } from "./folders";
import { NameField, openForm, Picks, removeAfterAsking } from "./forms";
import { Listing, Panel } from "./Listing";
import { useMe } from "./me";
import styles from "./team.module.css";

type Grant = Schemas["Grant"];

const LEVELS: { value: Grant["level"]; label: string }[] = [
  { value: "view", label: "Can view" },
  { value: "run", label: "Can run flows" },
  { value: "edit", label: "Can edit" },
];

export async function moveTable(table: TableRef) {
  const read = () => latestOf(tablesQuery(table.connection), (listed) => listed.table === table.table);
  openForm({
    title: `Move ${table.table}`,
    action: "Move",
    initial: await read(),
    reload: read,
    fields: (values, change) => (
      <FolderField value={values.folder} onChange={(chosen) => change({ folder: chosen?.id })} />
    ),
    save: ({ folder, version }) =>
      api.PUT("/api/table/folder", { params: { query: { ...table, version } }, body: { folder } }),
  });
}

async function share({ id, name }: Folder) {
  const params = { path: { id } };
  const read = () => data(api.GET("/api/folders/{id}/grants", { params }));
  openForm({
    title: `Share ${name}`,
    action: "Save",
    initial: await read(),
    reload: read,
    fields: ({ grants }, change) => <Grants grants={grants} onChange={(changed) => change({ grants: changed })} />,
    save: (body) => api.PUT("/api/folders/{id}/grants", { params, body }),
  });
}

function Grants({ grants, onChange }: { grants: Grant[]; onChange: (grants: Grant[]) => void }) {
  const { data: holders = [] } = useQuery({
    queryKey: ["stored", "holders"],
    queryFn: () => allPages((query) => data(api.GET("/api/holders", { params: { query } }))),
  });
  const free = holders.filter(({ id }) => !grants.some(({ holder }) => holder === id));
  const choices = (group: boolean) =>
    free.filter((holder) => holder.group === group).map(({ id, name }) => ({ value: id, label: name }));
  return (
    <>
      {grants.map((grant, index) => {
        const { name = "", group } = holders.find(({ id }) => id === grant.holder) ?? {};
        return (
          <div key={grant.holder} className={styles.grant}>
            <span className="truncate">
              {name} {group && <Badge>group</Badge>}
            </span>
            <Select
              aria-label={`What ${name} may do`}
              value={grant.level}
              options={LEVELS}
              onChange={(level) => onChange(grants.with(index, { ...grant, level }))}
            />
            <IconButton
              icon={X}
              label={`Stop sharing with ${name}`}
              onClick={() => onChange(grants.toSpliced(index, 1))}
            />
          </div>
        );
      })}
      <Field
        label="Share with"
        hint="Viewers read its tables and flows, with their history and files. Editors import, undo and share."
      >
        <Select
          value=""
          options={[
            { value: "", label: "A group or a user…" },
            { group: "Groups", options: choices(true) },
            { group: "Users", options: choices(false) },
          ]}
          onChange={(holder) => onChange([...grants, { holder, level: "view" }])}
        />
      </Field>
    </>
  );
}

export function FoldersPage() {
  const { admin } = useMe();
  const connections = (useConnections().data ?? []).map(({ name }) => ({ value: name, label: name }));

  function edit(folder?: Folder) {
    openForm<Schemas["FolderRequest"] & { version?: string }>({
      title: folder ? `Change ${folder.name}` : "Add a folder",
      action: "Save",
      initial: folder ?? { name: "", connections: ["warehouse"] },
      reload: folder && (() => latestOf(foldersQuery, ({ id }) => id === folder.id)),
      fields: (values, change) => (
        <>
          <NameField value={values.name} onChange={(name) => change({ name })} />
          <Picks
            legend="Its editors may create tables in"
            options={connections}
            value={values.connections}
            onChange={(chosen) => change({ connections: chosen })}
          />
        </>
      ),
      save({ name, connections, version }) {
        const body = { name, connections };
        return folder
          ? api.PUT("/api/folders/{id}", { params: { path: { id: folder.id }, query: { version } }, body })
          : api.POST("/api/folders", { body });
      },
    });
  }

  const remove = ({ id, name, version }: Folder) =>
    removeAfterAsking(name, "Its tables and flows stay, but only admins will see them.", () =>
      api.DELETE("/api/folders/{id}", { params: { path: { id }, query: { version } } }),
    );

  return (
    <Panel
      title="Folders"
      about="Tables and flows sit in folders, and people see only the folders that are shared with them."
      action={
        admin && (
          <Button variant="primary" icon={Plus} onClick={() => edit()}>
            Add a folder
          </Button>
        )
      }
    >
      <Listing
        list={useFolders()}
        empty={admin ? "There are no folders yet, so only admins see anything." : "No folder is shared with you yet."}
        nameOf={({ name }) => name}
        columns={{
          You: ({ level }) => LEVELS.find(({ value }) => value === level)?.label,
          "New tables in": (folder) => folder.connections.join(", "),
          Sharing: (folder) =>
            folder.level === "edit" && (
              <Button
                size="small"
                aria-label={`Share ${folder.name}`}
                onClick={() => void share(folder).catch(toastError)}
              >
                Share…
              </Button>
            ),
        }}
        menu={(folder) => [
          admin && { label: "Change…", icon: Pencil, onSelect: () => edit(folder) },
          admin && { label: "Remove…", icon: Trash2, danger: true, onSelect: () => remove(folder) },
        ]}
      />
    </Panel>
  );
}
