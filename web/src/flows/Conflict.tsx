import { useFolders } from "../team";
import { Button, Callout, Facts } from "../ui";
import styles from "./flows.module.css";
import type { Flow } from "./queries";
import { TargetFacts } from "./Target";

interface ConflictProps {
  saved: Flow;
  onKeep: () => void;
  onDiscard: () => void;
}

/** The flow as someone else has saved it, above the unsaved changes that were made from an older version. */
export function Conflict({ saved, onKeep, onDiscard }: ConflictProps) {
  const folder = useFolders().data?.find(({ id }) => id === saved.folder);
  return (
    <div className={styles.status} role="alert">
      <Callout
        kind="warning"
        title="This flow has been changed since you began to edit it"
        actions={
          <>
            <Button onClick={onDiscard}>Discard my changes</Button>
            <Button onClick={onKeep}>Keep my changes</Button>
          </>
        }
      >
        Yours are below, and are not saved. This is what they would be saved over:
        <div className={styles.saved}>
          <Facts
            facts={[
              ["Query", saved.sql && <pre className={styles.pastQuery}>{saved.sql}</pre>],
              ["Folder", folder?.name],
            ]}
          />
          <TargetFacts flow={saved} />
        </div>
      </Callout>
    </div>
  );
}
