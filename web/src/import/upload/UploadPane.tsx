import { FileUp } from "lucide-react";
import { Button, EmptyState, ErrorState, ProgressBar, toastError } from "../../ui";
import * as format from "../../ui/format";
import { useStore } from "../../ui/store";
import { chooseFiles } from "../../uploads";
import type { SavedDraft } from "../model";
import styles from "../wizard.module.css";
import { resume, send, sendings } from "./sending";

export function UploadPane({ saved }: { saved: SavedDraft }) {
  const sending = useStore(sendings)[saved.id];
  const { name, size, received } = saved.upload;
  if (sending?.error) {
    return <ErrorState title="The upload stopped" error={sending.error} onRetry={() => send(saved, sending.file)} />;
  }
  if (!sending) {
    const choose = () =>
      void chooseFiles(false)
        .then(([file]) => file && resume(saved, file))
        .catch(toastError);
    return (
      <EmptyState
        icon={FileUp}
        title="The upload was interrupted"
        actions={
          <Button variant="primary" onClick={choose}>
            Choose the file again
          </Button>
        }
      >
        {format.bytes(received)} of {format.bytes(size)} have arrived. Choose {name} again, and it goes on from there.
      </EmptyState>
    );
  }
  return (
    <div className={styles.working}>
      <strong className="truncate">Uploading {name}</strong>
      <ProgressBar label="Upload" value={sending.sent / Math.max(1, size)} />
      <p className="muted figures">
        {sending.isMoving ? `${format.bytes(sending.sent)} of ${format.bytes(size)}` : "Waiting for other uploads"}
      </p>
    </div>
  );
}
