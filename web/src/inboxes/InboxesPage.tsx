import { useQuery } from "@tanstack/react-query";
import { Play, Plus, Trash2 } from "lucide-react";
import { useEffect } from "react";
import { allPages, api, data, refreshStored, type Schemas } from "../api";
import { apply, removeAfterAsking } from "../team/forms";
import { Listing, Panel } from "../team/Listing";
import { Badge, Button } from "../ui";
import * as format from "../ui/format";
import { plainWords } from "../words/plainWords";
import { addInbox } from "./addInbox";
import styles from "./inboxes.module.css";

type Inbox = Schemas["ListedInbox"];

const COUNTS = ["imported", "skipped", "refused", "failed", "waiting"] as const;

export function InboxesPage() {
  const inboxes = useQuery({
    queryKey: ["stored", "inboxes"],
    queryFn: () => allPages((query) => data(api.GET("/api/inboxes", { params: { query } }))),
    refetchInterval: 1000,
  });
  // A round that has met files has changed the history, and perhaps the tables.
  const news = inboxes.data
    ?.flatMap(({ lastRound: round }) => (round && round.imported + round.refused > 0 ? round.startedAt : []))
    .join();
  useEffect(() => {
    if (news) void refreshStored();
  }, [news]);
  return (
    <Panel
      title="Inboxes"
      about="Watched folders. Each new, complete file is imported once, and a refused one waits in the history."
      action={
        <Button variant="primary" icon={Plus} onClick={addInbox}>
          Add an inbox
        </Button>
      }
    >
      <Listing
        list={inboxes}
        empty="There are no inboxes."
        nameOf={({ name }) => name}
        columns={{
          Folder: ({ source, pattern }) => <Lines first={source} second={pattern === "*" ? "All files" : pattern} />,
          Table: ({ table, connection }) => <Lines first={table} second={connection} />,
          Status: (inbox) => <Status inbox={inbox} />,
          "Last round": (inbox) => <LastRound round={inbox.lastRound} />,
        }}
        menu={({ name, version }) => {
          const params = { path: { name } };
          return [
            { label: "Run now", icon: Play, onSelect: () => apply(api.POST("/api/inboxes/{name}/rounds", { params })) },
            {
              label: "Remove",
              icon: Trash2,
              danger: true,
              onSelect: () =>
                removeAfterAsking(name, "Its files, its table and its history stay.", () =>
                  api.DELETE("/api/inboxes/{name}", { params: { ...params, query: { version } } }),
                ),
            },
          ];
        }}
      />
    </Panel>
  );
}

function Lines({ first, second }: { first: React.ReactNode; second: string }) {
  return (
    <div className={styles.lines}>
      <div>{first}</div>
      <div className="muted">{second}</div>
    </div>
  );
}

function Status({ inbox: { running, lastRound, schedule } }: { inbox: Inbox }) {
  const badge = running ? (
    <Badge>Running</Badge>
  ) : lastRound?.problem ? (
    <Badge tone="danger">Failing</Badge>
  ) : (
    <Badge tone="success">Watching</Badge>
  );
  return <Lines first={badge} second={schedule.includes(" ") ? schedule : `Every ${schedule}`} />;
}

function LastRound({ round }: { round: Inbox["lastRound"] }) {
  if (!round) return <span className="muted">None yet</span>;
  const counts = COUNTS.filter((kind) => round[kind] > 0).map((kind) => `${format.count(round[kind])} ${kind}`);
  const said = [counts.join(", "), round.problem && plainWords(round.problem.message)].filter(Boolean).join(". ");
  return <Lines first={said || "Nothing new"} second={format.ago(round.startedAt)} />;
}
