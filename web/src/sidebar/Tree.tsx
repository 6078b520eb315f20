import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { FileUp, RefreshCw, SquareTerminal } from "lucide-react";
import { useEffect, useRef, useState, type KeyboardEvent } from "react";
import { flushSync } from "react-dom";
import { refreshStored } from "../api";
import { connectionActions, useConnections } from "../connections";
import { useStartImport } from "../import";
import { useNewQuery } from "../sql/savedQueries";
import { useOpenTable } from "../table/useOpenTable";
import { useTableActions } from "../table/useTableActions";
import { me } from "../team";
import { ErrorState, TextInput, toastError, type MenuItem } from "../ui";
import { ROW_HEIGHT } from "../ui/grid/model";
import styles from "./Tree.module.css";
import { TreeRow } from "./TreeRow";
import { nodeId, selectedTable, setExpanded } from "./treeState";
import { useTreeNodes, type TreeNode } from "./useTreeNodes";

/** Connections, their schemas and their tables, under a filter. */
export function Tree() {
  const connections = useConnections();
  const [filter, setFilter] = useState("");
  const nodes = useTreeNodes(connections.data ?? [], filter);
  const tableActions = useTableActions();
  const startImport = useStartImport();
  const newQuery = useNewQuery();
  const scroller = useRef<HTMLDivElement>(null);

  const open = useOpenTable();
  const openId = open && nodeId(open.connection, undefined, open.table);
  const openConnection = open?.connection;
  useEffect(() => {
    if (openConnection) setExpanded(openConnection, undefined, true);
    selectedTable.set(undefined);
  }, [openConnection, openId]);

  const [cursorId, setCursorId] = useState<string>();
  const cursor = Math.max(
    0,
    nodes.findIndex(({ id }) => id === (cursorId ?? openId)),
  );
  const rows = useVirtualizer({
    count: nodes.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
    // The cursor's line stays, so that it keeps the focus.
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), cursor])].sort((a, b) => a - b),
  });

  function moveTo(index: number) {
    const node = nodes[index];
    if (!node) return;
    flushSync(() => setCursorId(node.id));
    scroller.current?.querySelector<HTMLElement>("[role=treeitem][tabindex='0']")?.focus();
  }

  function activate({ connection, schema, table, expanded, fault }: TreeNode) {
    if (table) tableActions.open({ connection: connection.name, table });
    else if (fault) toastError(fault);
    else if (expanded !== undefined) setExpanded(connection.name, schema, !expanded);
  }

  function onKeyDown(event: KeyboardEvent) {
    const node = nodes[cursor];
    if (!node || (event.target as Element).role !== "treeitem") return;
    const parent = () => nodes.findLastIndex(({ level }, index) => index < cursor && level < node.level);
    const keys: Partial<Record<string, () => void>> = {
      ArrowDown: () => moveTo(cursor + 1),
      ArrowUp: () => moveTo(cursor - 1),
      Home: () => moveTo(0),
      End: () => moveTo(nodes.length - 1),
      ArrowRight: () => (node.expanded === false ? activate(node) : moveTo(node.expanded ? cursor + 1 : cursor)),
      ArrowLeft: () => (node.expanded ? activate(node) : moveTo(parent())),
      Enter: () => activate(node),
      " ": () => activate(node),
    };
    if (keys[event.key]) event.preventDefault();
    keys[event.key]?.();
  }

  function menuOf({ connection, table }: TreeNode): MenuItem[] {
    const into = { connection: connection.name };
    if (table) return tableActions.menuOf({ ...into, table });
    const own = connectionActions(connection);
    return [
      me.get().mayUpload && { label: "Import a file…", icon: FileUp, onSelect: () => startImport("choose", into) },
      { label: "New SQL query", icon: SquareTerminal, onSelect: () => newQuery(into) },
      { label: "Refresh", icon: RefreshCw, onSelect: () => void refreshStored() },
      own.length > 0 && "separator",
      ...own,
    ];
  }

  if (connections.error) return <ErrorState error={connections.error} onRetry={connections.refetch} />;
  return (
    <>
      <TextInput
        type="search"
        aria-label="Filter tables"
        placeholder="Filter tables"
        className={styles.filter}
        value={filter}
        onChange={setFilter}
        onKeyDown={(event) => {
          if (event.key !== "ArrowDown" && event.key !== "Enter") return;
          event.preventDefault();
          moveTo(filter ? nodes.findIndex(({ table }) => table) : cursor);
        }}
      />
      <div ref={scroller} className={styles.scroller}>
        <div role="tree" aria-label="Tables" style={{ height: rows.getTotalSize() }} onKeyDown={onKeyDown}>
          {rows.getVirtualItems().map(({ index, start }) => {
            const node = nodes[index];
            return (
              node && (
                <TreeRow
                  key={node.id}
                  node={node}
                  top={start}
                  isOpen={node.id === openId}
                  hasCursor={index === cursor}
                  menu={menuOf(node)}
                  onActivate={() => activate(node)}
                  onFocus={() => {
                    setCursorId(node.id);
                    selectedTable.set(node.table ? { connection: node.connection.name, table: node.table } : undefined);
                  }}
                />
              )
            );
          })}
        </div>
      </div>
    </>
  );
}
