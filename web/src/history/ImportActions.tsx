import { useNavigate } from "@tanstack/react-router";
import { Download, Ellipsis, Eraser, Eye, FileUp, FileX, RotateCw, Table2, Undo2 } from "lucide-react";
import { download, useJob } from "../api";
import { useReopenImport, useStartImport } from "../import";
import { useMe } from "../team";
import { Button, IconButton, Menu, openDialog, type MenuItem } from "../ui";
import { plural } from "../ui/format";
import { eraseImport, eraseTable } from "./erase";
import styles from "./history.module.css";
import { OriginalDialog } from "./OriginalDialog";
import { hasRows, tableOf, type PastImport } from "./queries";
import { useUndo } from "./useUndo";

export function ImportActions({ entry }: { entry: PastImport }) {
  const { id = "", hasOriginal, openRejects } = entry;
  const navigate = useNavigate();
  const undo = useUndo();
  const reopen = useReopenImport();
  const startImport = useStartImport();
  const running = useJob(entry.status === "running" ? id : undefined);
  const table = tableOf(entry);
  const { mayUpload, admin } = useMe();

  const more: MenuItem[] = [
    table !== undefined && {
      label: "Open the table",
      icon: Table2,
      onSelect: () => void navigate({ to: "/table", search: table }),
    },
    hasOriginal && mayUpload && { label: "Open this file again", icon: RotateCw, onSelect: () => reopen(id) },
    table !== undefined &&
      entry.mayChange &&
      hasRows(entry) && {
        label: "Replace with a corrected file…",
        icon: FileUp,
        onSelect: () => startImport("choose", { ...table, supersede: entry }),
      },
    admin &&
      entry.status !== "running" && {
        label: "Erase this import…",
        icon: Eraser,
        danger: true,
        onSelect: () => eraseImport(entry),
      },
    admin &&
      table !== undefined && {
        label: "Erase all imports into its table…",
        icon: Eraser,
        danger: true,
        onSelect: () => eraseTable(table),
      },
  ];

  return (
    <div className={styles.actions}>
      {running.isRunning && <Button onClick={running.cancel}>Cancel the import</Button>}
      {openRejects > 0 && (
        <Button icon={FileX} onClick={() => void navigate({ to: "/imports/$id/rejects", params: { id } })}>
          {plural(openRejects, "reject")}
        </Button>
      )}
      {entry.mayChange && hasRows(entry) && (
        <Button icon={Undo2} disabled={Boolean(entry.undoObstacle)} onClick={() => void undo(id)}>
          Undo
        </Button>
      )}
      {hasOriginal && (
        <>
          <IconButton
            variant="secondary"
            icon={Eye}
            label="Preview the original"
            onClick={() => openDialog((close) => <OriginalDialog entry={entry} onClose={close} />)}
          />
          <IconButton
            variant="secondary"
            icon={Download}
            label="Download the original"
            onClick={() => download(`/api/imports/${id}/original`)}
          />
        </>
      )}
      {more.some(Boolean) && (
        <Menu items={more}>
          <IconButton variant="secondary" icon={Ellipsis} label="More for this import" />
        </Menu>
      )}
    </div>
  );
}
