import { completeFromList, ifNotIn, type Completion, type CompletionSource } from "@codemirror/autocomplete";
import { keywordCompletionSource, MySQL, PostgreSQL, schemaCompletionSource, SQLite } from "@codemirror/lang-sql";
import type { SQLNamespace } from "@codemirror/lang-sql";
import type { KnownTable } from "./useKnownTables";

export const DIALECTS = { mysql: MySQL, sqlite: SQLite, postgresql: PostgreSQL };

export type DialectName = keyof typeof DIALECTS;

/** Completes keywords, tables with their schemas, and columns with or without their tables. */
export function completionSources(name: DialectName, tables: () => KnownTable[]): CompletionSource[] {
  const dialect = DIALECTS[name];
  const quote = name === "mysql" ? "`" : '"';
  const quoted = (word: string) =>
    /^[a-z_][a-z_\d]*$/.test(word) ? word : quote + word.replaceAll(quote, quote + quote) + quote;
  const columnsOf = ({ columns }: KnownTable): Completion[] =>
    columns.map((column) => ({ label: column.name, apply: quoted(column.name), detail: column.type, boost: 2 }));
  const pathOf = (table: KnownTable) => [table.schema, table.name].filter(Boolean);

  const afterDot: CompletionSource = (context) => {
    const key = (table: KnownTable) =>
      pathOf(table)
        .map((part) => part.replaceAll(".", "\\."))
        .join(".");
    const schema: SQLNamespace = Object.fromEntries(tables().map((table) => [key(table), columnsOf(table)]));
    return schemaCompletionSource({ dialect, schema })(context);
  };
  const alone: CompletionSource = (context) => {
    if (context.matchBefore(/\.\w*/)) return null;
    return completeFromList(
      tables().flatMap((table) => [
        { label: table.name, apply: pathOf(table).map(quoted).join("."), detail: table.schema, boost: 1 },
        ...columnsOf(table),
      ]),
    )(context);
  };
  return [
    afterDot,
    ifNotIn(["String", "QuotedIdentifier", "LineComment", "BlockComment"], alone),
    keywordCompletionSource(dialect),
  ];
}
