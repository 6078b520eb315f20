import { Field, Select } from "../ui";
import { useFolders, type Folder } from "./folders";
import { useMe } from "./me";

interface FolderFieldProps {
  /** The chosen folder's id or name. */
  value: string | undefined;
  onChange: (folder: Folder | undefined) => void;
  /** Offers only the folders in which this user may create a table there. */
  creatingOn?: string;
}

/** Picks one of the folders that this user edits. One person with no accounts sees nothing. */
export function FolderField({ value, onChange, creatingOn }: FolderFieldProps) {
  const { team, admin } = useMe();
  const folders = (useFolders().data ?? []).filter(
    ({ level, connections }) => level === "edit" && (admin || !creatingOn || connections.includes(creatingOn)),
  );
  if (!team) return null;
  return (
    <Field label="Folder" hint="Whoever it is shared with can see this.">
      <Select
        value={
          folders.find(({ id, name }) => id === value || name === value)?.id ?? (admin ? "" : (folders[0]?.id ?? ""))
        }
        options={[
          ...(admin ? [{ value: "", label: "None: admins only" }] : []),
          ...folders.map(({ id, name }) => ({ value: id, label: name })),
        ]}
        onChange={(id) => onChange(folders.find((folder) => folder.id === id))}
      />
    </Field>
  );
}
