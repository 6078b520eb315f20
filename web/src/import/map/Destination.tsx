import { useQuery } from "@tanstack/react-query";
import { useId } from "react";
import { api, data } from "../../api";
import { useConnections } from "../../connections";
import { tablesQuery } from "../../table/queries";
import { FolderField, useFolders, useMe } from "../../team";
import { Chip, Field, Select, TextInput } from "../../ui";
import * as format from "../../ui/format";
import { freeName, joinTable, splitTable } from "../model";
import { Section } from "../StepLayout";
import type { StepProps } from "../useWizard";
import styles from "../wizard.module.css";

/** The choices that are about one table, and so do not follow the file to another. */
const ABOUT_A_TABLE = [
  ...["rename", "constant", "permanent-constant", "new-columns", "mode", "key", "supersede", "after-line"],
  ...["strict-headers", "no-strict-headers", "append-only", "forget-recipe", "recipe"],
];

/** The connection and the table, with the tables whose columns fit the file. */
export function Destination({ wizard, review }: StepProps) {
  const { connection } = wizard.draft;
  const schemaList = useId();
  const { data: connections = [] } = useConnections();
  const tables = (useQuery(tablesQuery(connection)).data ?? []).filter(({ level }) => level === "edit");
  const headers = review.fields.map(({ header }) => header);
  const { data: suggestions = [] } = useQuery({
    queryKey: ["stored", "suggestions", connection, headers],
    queryFn: async () =>
      (await data(api.POST("/api/table-suggestions", { params: { query: { connection } }, body: { headers } }))).items,
  });
  const aimed = review.report.table ?? wizard.choices.get("table") ?? "";
  const { schema, name } = splitTable(aimed);
  const { admin } = useMe();
  const { data: folders = [] } = useFolders();
  const folder = folders.find(({ id }) => id === tables.find(({ table }) => table === aimed)?.folder);
  const about = review.table && [
    review.table.rows !== undefined && `It has ${format.plural(review.table.rows, "row")}.`,
    folder && `It is in the folder ${folder.name}.`,
  ];
  const schemas = [...new Set(tables.map((table) => table.schema))];

  function aimAt(table: string | undefined, via = connection, dropped = [...ABOUT_A_TABLE, "folder"]) {
    const staysNew = !review.table && via === connection && !tables.some((known) => known.table === table);
    if (staysNew) wizard.edit((choices) => choices.set("table", table));
    else wizard.rethink((choices) => choices.without(...dropped).set("table", table), via);
  }

  /** The chosen folder stays, so that the server refuses a name which a table in another folder has. */
  const nameNew = (table: string | undefined) => aimAt(table, connection, ABOUT_A_TABLE);

  /** It also follows the file to another connection, if this user may create tables in it there. */
  function switchTo(via: string) {
    const chosen = folders.find((known) => known.name === wizard.choices.get("folder"));
    const follows = admin || chosen?.connections.includes(via);
    // Saved rejects that name no table would go back to their import's connection.
    aimAt(review.rejectsOf && name, via, follows ? ABOUT_A_TABLE : undefined);
  }

  const others = suggestions.filter(({ table }) => table !== aimed);
  return (
    <Section title="Destination">
      <Field label="Connection">
        <Select
          value={connection}
          options={connections.map((known) => ({
            value: known.name,
            label: known.production ? `${known.name} (production)` : known.name,
          }))}
          onChange={switchTo}
        />
      </Field>
      <Field label="Table" hint={about?.filter(Boolean).join(" ")}>
        <Select
          value={review.table ? aimed : ""}
          options={[
            { value: "", label: "A new table" },
            ...schemas.map((group) => ({
              group,
              options: tables
                .filter((table) => table.schema === group)
                .map((table) => ({ value: table.table, label: table.name })),
            })),
          ]}
          onChange={(table) =>
            aimAt(
              table ||
                joinTable(
                  schema,
                  freeName(
                    name,
                    tables.map((known) => known.name),
                  ),
                ),
            )
          }
        />
      </Field>
      {!review.table && (
        <div className={styles.pair}>
          <Field label="Schema">
            <TextInput
              value={schema ?? ""}
              list={schemaList}
              onCommit={(text) => nameNew(joinTable(text.trim(), name))}
            />
          </Field>
          <Field label="Name">
            <TextInput
              value={name}
              onCommit={(text) => nameNew(text.trim() ? joinTable(schema, text.trim()) : undefined)}
            />
          </Field>
          <datalist id={schemaList}>
            {schemas.map((known) => (
              <option key={known} value={known} />
            ))}
          </datalist>
        </div>
      )}
      {!review.table && (
        <FolderField
          value={wizard.choices.get("folder")}
          creatingOn={connection}
          onChange={(folder) => wizard.edit((choices) => choices.set("folder", folder?.name))}
        />
      )}
      {others.length > 0 && (
        <div className={styles.wrapping} role="group" aria-label="Tables that fit this file">
          <span className="muted">{review.table ? "Also fits" : "Fits"}</span>
          {others.map(({ table, matched }) => (
            <Chip
              key={table}
              title={`${table} has ${matched} of the file's ${format.plural(headers.length, "column")}`}
              onClick={() => aimAt(table)}
            >
              {splitTable(table).name}
            </Chip>
          ))}
        </div>
      )}
    </Section>
  );
}
