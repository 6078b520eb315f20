import type { Schemas } from "../api";
import { DataGrid, listGrid } from "../ui";

type Column = Schemas["StoredColumn"];

export function TableColumns({ table }: { table: Schemas["TableDescription"] }) {
  function rulesOf({ name, nullable, hasDefault, fillable }: Column): string {
    const isKey = table.key.includes(name);
    return [
      isKey && "Key",
      !isKey && table.keys.some((key) => key.length === 1 && key[0] === name) && "Unique",
      !nullable && "Never NULL",
      fillable && hasDefault && "Has a default",
      !fillable && "Filled automatically",
    ]
      .filter(Boolean)
      .join(" · ");
  }

  return (
    <DataGrid
      label={`Columns of ${table.table}`}
      gutterTitle="No."
      {...listGrid<Column>([
        { title: "Name", text: ({ name }) => name },
        { title: "Type", text: ({ type }) => type },
        { title: "In the database", text: ({ sqlType }) => sqlType },
        { title: "Rules", text: rulesOf },
        { title: "Header in the file", text: ({ source }) => source },
        table.columns.some(({ labels }) => labels) && { title: "Labels", text: ({ labels }) => labels?.join(", ") },
      ])}
      rowCount={table.columns.length}
      row={(index) => table.columns[index]}
    />
  );
}
