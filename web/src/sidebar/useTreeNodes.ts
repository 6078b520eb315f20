import { useQueries, type UseQueryResult } from "@tanstack/react-query";
import type { Schemas } from "../api";
import { WAREHOUSE, type Connection } from "../connections";
import { tablesQuery } from "../table/queries";
import { useStore } from "../ui/store";
import { errorWords } from "../words";
import { expansions, nodeId } from "./treeState";

type Listing = UseQueryResult<Schemas["ListedTable"][]>;

/** A line of the tree. */
export interface TreeNode {
  id: string;
  kind: "connection" | "schema" | "table" | "note";
  level: number;
  label: string;
  connection: Connection;
  schema?: string;
  table?: string;
  /** Only for what has children. */
  expanded?: boolean;
  /** Why the connection's tables could not be listed. */
  fault?: string;
}

/** The lines in view, top to bottom. A database is asked for its tables only once it is opened, or searched. */
export function useTreeNodes(connections: Connection[], filter: string): TreeNode[] {
  const chosen = useStore(expansions);
  const wanted = filter.trim().toLowerCase();
  const isOpen = (id: string, byDefault: boolean) => wanted !== "" || (chosen[id] ?? byDefault);
  const isConnectionOpen = (name: string) => isOpen(nodeId(name), name === WAREHOUSE);
  const listings = useQueries({
    queries: connections.map(({ name }) => ({ ...tablesQuery(name), enabled: isConnectionOpen(name) })),
  });

  function childrenOf(connection: Connection, { data, error }: Listing): TreeNode[] {
    const note = { id: `${connection.name} note`, kind: "note", level: 2, connection } as const;
    if (error) return [{ ...note, label: "Could not connect", fault: errorWords(error) }];
    if (!data) return [{ ...note, label: "Connecting…" }];
    const tables = data.filter(({ table }) => table.toLowerCase().includes(wanted));
    if (tables.length === 0) return [{ ...note, label: wanted ? "No table matches" : "No tables yet" }];

    return [...new Set(tables.map(({ schema }) => schema))].flatMap((schema) => {
      const id = nodeId(connection.name, schema);
      const expanded = isOpen(id, true);
      const children = tables
        .filter((table) => expanded && table.schema === schema)
        .map(({ table, name }): TreeNode => {
          const id = nodeId(connection.name, undefined, table);
          return { id, kind: "table", level: schema ? 3 : 2, label: name, connection, table };
        });
      return schema
        ? [{ id, kind: "schema", level: 2, label: schema, connection, schema, expanded }, ...children]
        : children;
    });
  }

  return connections.flatMap((connection, index) => {
    const { name } = connection;
    const expanded = isConnectionOpen(name);
    const listing = listings[index];
    return [
      { id: nodeId(name), kind: "connection", level: 1, label: name, connection, expanded },
      ...(expanded && listing ? childrenOf(connection, listing) : []),
    ];
  });
}
