import { ChevronRight, CircleAlert, Database, Ellipsis, Folder, Lock, Table2 } from "lucide-react";
import { dragged, dropTarget } from "../shell/FileDrop";
import { Badge, classes, ContextMenu, Menu, type MenuItem } from "../ui";
import { useStore } from "../ui/store";
import styles from "./Tree.module.css";
import type { TreeNode } from "./useTreeNodes";

const ICONS = { connection: Database, schema: Folder, table: Table2, note: undefined };

interface TreeRowProps {
  node: TreeNode;
  top: number;
  isOpen: boolean;
  hasCursor: boolean;
  menu: MenuItem[];
  onActivate: () => void;
  onFocus: () => void;
}

export function TreeRow({ node, top, isOpen, hasCursor, menu, onActivate, onFocus }: TreeRowProps) {
  const { kind, label, level, expanded, connection, table, fault } = node;
  const into = useStore(dragged)?.into;
  const hasMenu = kind === "connection" || kind === "table";
  const isTarget = hasMenu && into?.connection === connection.name && into.table === table;
  const production = kind === "connection" && connection.production;
  const locked = kind === "connection" && connection.locked;
  const Icon = fault ? CircleAlert : ICONS[kind];

  return (
    <ContextMenu items={menu}>
      <div
        role="treeitem"
        aria-label={[label, production && "production", locked && "locked", fault].filter(Boolean).join(", ")}
        aria-level={level}
        aria-expanded={expanded}
        aria-selected={isOpen}
        tabIndex={hasCursor ? 0 : -1}
        title={fault ?? (kind === "connection" ? connection.url : label)}
        className={classes(styles.row, styles[kind], (production || fault) && styles.red)}
        style={{ top, paddingLeft: 4 + (level - 1) * 12 }}
        data-drop-over={isTarget || undefined}
        {...dropTarget({ connection: connection.name, table })}
        onFocus={onFocus}
        onClick={({ target, currentTarget }) => {
          // React also sends it the clicks on its button and in its menu.
          if (currentTarget.contains(target as Node) && !(target as Element).closest("button")) onActivate();
        }}
      >
        <ChevronRight aria-hidden className={styles.chevron} />
        {Icon && <Icon aria-hidden />}
        <span className="truncate">{label}</span> {production && <Badge tone="danger">Production</Badge>}
        {locked && <Lock aria-hidden className={styles.lock} />}
        {hasMenu && (
          <Menu items={menu} align="start">
            <button type="button" tabIndex={hasCursor ? 0 : -1} aria-label={`More for ${label}`}>
              <Ellipsis aria-hidden />
            </button>
          </Menu>
        )}
      </div>
    </ContextMenu>
  );
}
