import { Link } from "@tanstack/react-router";
import { Plus, Workflow } from "lucide-react";
import sidebar from "../sidebar/Sidebar.module.css";
import { useMe } from "../team";
import { IconButton } from "../ui";
import { useNewFlow } from "./FlowDialog";
import styles from "./flows.module.css";
import { useFlows } from "./queries";

/** The sidebar's flows. */
export function FlowList() {
  const flows = useFlows().data ?? [];
  const newFlow = useNewFlow();
  const { mayUpload } = useMe();
  if (flows.length === 0 && !mayUpload) return null;
  return (
    <>
      <div className={sidebar.heading}>
        <h2>Flows</h2>
        {mayUpload && <IconButton icon={Plus} label="New flow" size="small" onClick={newFlow} />}
      </div>
      {flows.length > 0 && (
        <nav className={styles.list} aria-label="Flows">
          {flows.map(({ id, name }) => (
            <Link key={id} to="/flows/$id" params={{ id }}>
              <Workflow aria-hidden /> <span className="truncate">{name}</span>
            </Link>
          ))}
        </nav>
      )}
    </>
  );
}
