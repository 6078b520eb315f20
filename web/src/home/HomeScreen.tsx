import { Eye, FileUp } from "lucide-react";
import { formatChoices, server } from "../api";
import { useStartImport } from "../import";
import { dragged } from "../shell/FileDrop";
import { useMe } from "../team";
import { Button, classes } from "../ui";
import { useStore } from "../ui/store";
import styles from "./HomeScreen.module.css";
import { RecentImports } from "./RecentImports";

export function HomeScreen() {
  const startImport = useStartImport();
  const drag = useStore(dragged);
  if (!useMe().mayUpload) {
    return (
      <div className={styles.home}>
        <div className={styles.zone}>
          <Eye aria-hidden />
          <h1>You can read what is shared with you</h1>
          <p>Its tables and flows are in the sidebar. To import files, ask an admin for a folder to edit.</p>
        </div>
        <RecentImports />
      </div>
    );
  }
  return (
    <div className={styles.home}>
      <div className={classes(styles.zone, drag && !drag.into && styles.held)} data-testid="drop-zone">
        <FileUp aria-hidden />
        <h1>Drop a file to import it</h1>
        <p>You see exactly what will be stored before anything is, and you can undo it afterwards.</p>
        <Button variant="primary" size="large" onClick={() => startImport("choose")}>
          Choose files
        </Button>
        <small>
          {formatChoices(server.get().reads)
            .map(({ value }) => value)
            .join(", ")}
          , plain or compressed
        </small>
      </div>
      <RecentImports />
    </div>
  );
}
