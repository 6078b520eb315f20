import { useQuery } from "@tanstack/react-query";
import { Ellipsis, Pencil, Play, Trash2, Undo2 } from "lucide-react";
import { useState } from "react";
import { api, hasCode } from "../api";
import { useTab } from "../shell/tabs";
import { useTabs } from "../shell/useTabs";
import { useMe } from "../team";
import { removeAfterAsking } from "../team/forms";
import { Button, ErrorState, IconButton, LoadingState, Menu, Screen, SegmentedControl, SidePanel, Split } from "../ui";
import { useStore } from "../ui/store";
import { Conflict } from "./Conflict";
import { sending } from "./files";
import { renameFlow } from "./FlowDialog";
import { Query } from "./Query";
import { flowQuery, type Flow } from "./queries";
import { Runs } from "./Runs";
import { RunStatus } from "./RunStatus";
import { Sources } from "./Sources";
import { Target } from "./Target";
import { useEdits } from "./useEdits";
import { useRun } from "./useRun";

const VIEWS = [
  { value: "query", label: "Query" },
  { value: "runs", label: "Runs" },
];

export function FlowScreen({ id }: { id: string }) {
  const { data: flow, error, refetch } = useQuery(flowQuery(id));
  if (error && (!flow || hasCode(error, "forbidden", "not_found")))
    return <ErrorState error={error} onRetry={refetch} />;
  return flow ? <OpenFlow flow={flow} /> : <LoadingState />;
}

function OpenFlow({ flow }: { flow: Flow }) {
  const { id, name, level, version } = flow;
  useTab("flow", name, `/flows/${id}`);
  const { current, close } = useTabs();
  const [view, setView] = useState("query");
  const { edited, isUnsaved, isInConflict, saving, edit, keepOverLatest, discard } = useEdits(flow);
  const run = useRun(id, saving.mutateAsync);
  const isWaiting = useIsWaitingForFiles(flow);
  const mayRun = useMe().mayUpload && level !== "view";
  const isComplete = Boolean(edited.sql.trim() && edited.options.table?.[0]);

  const remove = () =>
    removeAfterAsking(name, "Its files go too. Its table and its imports stay.", async () => {
      await api.DELETE("/api/flows/{id}", { params: { path: { id }, query: { yes: true, version } } });
      if (current) close(current);
    });

  return (
    <Screen
      title={name}
      about={<SegmentedControl label="View" value={view} options={VIEWS} onChange={setView} />}
      actions={
        <>
          {isUnsaved && (
            <Button busy={saving.isPending} disabled={isInConflict} onClick={() => saving.mutate()}>
              Save
            </Button>
          )}
          {mayRun && (
            <Button
              variant="primary"
              icon={Play}
              busy={run.isRunning}
              disabled={!isComplete || isWaiting || isInConflict}
              onClick={run.start}
            >
              {isUnsaved ? "Save and run" : "Run"}
            </Button>
          )}
          {level === "edit" && (
            <Menu
              items={[
                { label: "Rename or move…", icon: Pencil, onSelect: () => renameFlow(flow) },
                isUnsaved && { label: "Discard unsaved changes", icon: Undo2, onSelect: discard },
                { label: "Remove the flow…", icon: Trash2, danger: true, onSelect: remove },
              ]}
            >
              <IconButton icon={Ellipsis} label="More for this flow" />
            </Menu>
          )}
        </>
      }
    >
      {isInConflict && <Conflict saved={flow} onKeep={keepOverLatest} onDiscard={discard} />}
      <RunStatus run={run} />
      {view === "runs" ? (
        <Runs id={id} />
      ) : (
        <Split>
          <Query flow={edited} onChange={(sql) => edit({ sql })} />
          <SidePanel label="Sources and table">
            <Sources flow={flow} />
            <Target flow={edited} onChange={edit} />
          </SidePanel>
        </Split>
      )}
    </Screen>
  );
}

/** A run would read the old file of a source whose new one is on its way, or waits for this user's answer. */
function useIsWaitingForFiles({ id, arrivals }: Flow) {
  const isSending = useStore(sending).some(({ flow }) => flow === id);
  return isSending || arrivals.some(({ converting, refused }) => converting || refused);
}
