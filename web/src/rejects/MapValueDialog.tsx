import { useState } from "react";
import type { Schemas } from "../api";
import { Button, Dialog, Field, Select, TextInput } from "../ui";
import { plural } from "../ui/format";
import type { Fix } from "./useFixes";

interface MapValueDialogProps {
  rejects: Schemas["ColumnRejects"];
  /** The bad value that it starts with. */
  first: string;
  onSave: (fix: Fix) => void;
  onClose: () => void;
}

export function quoted(value: string): string {
  return value === "" ? "empty cells" : `“${value}”`;
}

export function MapValueDialog({
  rejects: { column = "", values, labels },
  first,
  onSave,
  onClose,
}: MapValueDialogProps) {
  const [from, setFrom] = useState(first);
  const [to, setTo] = useState("");
  const cells = values.find(({ value }) => value === from)?.count ?? 0;
  return (
    <Dialog
      title={`Map a value of ${column}`}
      size="small"
      onClose={onClose}
      onSubmit={() => {
        onSave({ from, value: to });
        onClose();
      }}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            Change {plural(cells, "cell")}
          </Button>
        </>
      }
    >
      <Field label="Bad value">
        <Select
          value={from}
          onChange={setFrom}
          options={values.map(({ value }) => ({ value, label: quoted(value) }))}
        />
      </Field>
      <Field label="New value">
        {labels ? (
          <Select
            autoFocus
            value={to}
            onChange={setTo}
            options={[{ value: "", label: "NULL" }, ...labels.map((label) => ({ value: label, label }))]}
          />
        ) : (
          <TextInput autoFocus placeholder="NULL" value={to} onChange={setTo} />
        )}
      </Field>
    </Dialog>
  );
}
