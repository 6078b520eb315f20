import { useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { api, data, download } from "../api";
import { Button, DataGrid, Dialog, EmptyState, ErrorState, LoadingState, Spacer } from "../ui";
import { bytes } from "../ui/format";
import styles from "./history.module.css";
import { fileName, type PastImport } from "./queries";

export function OriginalDialog({ entry, onClose }: { entry: PastImport; onClose: () => void }) {
  const { id = "" } = entry;
  const {
    data: preview,
    error,
    refetch,
  } = useQuery({
    queryKey: ["original", id],
    queryFn: () => data(api.GET("/api/imports/{id}/preview", { params: { path: { id } } })),
    staleTime: Infinity,
  });
  return (
    <Dialog
      title={fileName(entry)}
      size="wide"
      onClose={onClose}
      actions={
        <>
          <span className="muted">Its first rows, as they are written. The whole file has {bytes(entry.size)}.</span>
          <Spacer />
          <Button icon={Download} onClick={() => download(`/api/imports/${id}/original`)}>
            Download
          </Button>
        </>
      }
    >
      <div className={styles.preview}>
        {error ? (
          <ErrorState title="This file cannot be previewed" error={error} onRetry={refetch} />
        ) : preview ? (
          <DataGrid
            label="The file's first rows"
            columns={preview.columns.map(({ name }) => ({ title: name }))}
            rowCount={preview.rows.length}
            row={(index) => preview.rows[index]}
            value={(row, column) => row[column] || undefined}
            empty={<EmptyState title="No rows" />}
          />
        ) : (
          <LoadingState />
        )}
      </div>
    </Dialog>
  );
}
