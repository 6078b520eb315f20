import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { api, data } from "../api";
import { fileName, hasRows } from "../history/queries";
import { StatusBadge } from "../history/StatusBadge";
import { Badge, Button, ErrorState } from "../ui";
import { ago, plural } from "../ui/format";
import styles from "./HomeScreen.module.css";

const SHOWN = 8;
const POLL_MS = 5000;

export function RecentImports() {
  const navigate = useNavigate();
  const {
    data: recent,
    error,
    refetch,
  } = useQuery({
    queryKey: ["stored", "recent"],
    queryFn: () => data(api.GET("/api/imports", { params: { query: { limit: SHOWN } } })),
    refetchInterval: POLL_MS,
  });
  if (error) return <ErrorState title="Recent imports could not be read" error={error} onRetry={refetch} />;
  if (!recent?.total) return null;
  return (
    <section className={styles.recent} aria-label="Recent imports">
      <header>
        <h2>Recent imports</h2>
        <Button variant="ghost" size="small" onClick={() => void navigate({ to: "/history" })}>
          Show all
        </Button>
      </header>
      <ul>
        {recent.items.map((entry) => (
          <li key={entry.id}>
            <button type="button" onClick={() => void navigate({ to: "/history", search: { id: entry.id } })}>
              <span className="truncate">
                {fileName(entry)} {entry.table && <span className="muted">→ {entry.table}</span>}
              </span>
              <span className={styles.badges}>
                {hasRows(entry) && entry.openRejects > 0 && (
                  <Badge tone="warning">{plural(entry.openRejects, "reject")}</Badge>
                )}
                <StatusBadge status={entry.status} />
              </span>
              <span className="figures">
                {hasRows(entry) && plural(entry.rows.inserted + entry.rows.updated, "row")}
              </span>
              <span>{ago(entry.startedAt)}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
