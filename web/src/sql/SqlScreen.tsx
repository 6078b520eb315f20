import { useMutation } from "@tanstack/react-query";
import { Play, Square } from "lucide-react";
import { lazy, Suspense } from "react";
import { api, data, hasCode, SHOWN_IN_PLACE, useJob } from "../api";
import { ConnectionMarks, useConnections, WAREHOUSE } from "../connections";
import { useTab } from "../shell/tabs";
import { useMe } from "../team";
import { Button, Screen, Select } from "../ui";
import { useStore } from "../ui/store";
import { QueryResult } from "./QueryResult";
import { dialectOf, lastRuns, savedQueries, saveQuery, setLastRun } from "./savedQueries";
import styles from "./sql.module.css";
import { useKnownTables } from "./useKnownTables";

const SqlEditor = lazy(() => import("./SqlEditor"));

export function SqlScreen({ id }: { id: string }) {
  useTab("sql", `Query ${id}`, `/sql/${id}`);
  const { connection, text } = useStore(savedQueries)[id] ?? { connection: WAREHOUSE, text: "" };
  const { admin } = useMe();
  const connections = useConnections().data ?? [];
  const names = new Set([...connections.map(({ name }) => name), connection]);
  const tables = useKnownTables(connection, text);

  const { job, error, isRunning, cancel } = useJob(useStore(lastRuns)[id]);
  const starting = useMutation({
    meta: SHOWN_IN_PLACE,
    mutationFn: (sql: string) => data(api.POST("/api/queries", { body: { connection, sql } })),
    onSuccess: (started) => setLastRun(id, started.id),
  });
  const isBusy = starting.isPending || isRunning;

  function run(sql: string) {
    if (!isBusy && sql.trim()) starting.mutate(sql);
  }

  return (
    <Screen
      title={`Query ${id}`}
      about={
        <>
          <Select
            aria-label="Connection"
            className={styles.connection}
            options={[...names].map((name) => ({ value: name, label: name }))}
            value={connection}
            onChange={(connection) => {
              saveQuery(id, { connection, text });
              if (isRunning) cancel();
              else setLastRun(id, undefined);
            }}
          />
          <ConnectionMarks name={connection} />
          <span className="truncate">{admin ? "Read-only" : "Read-only, in DuckDB’s dialect"}</span>
        </>
      }
      actions={
        <>
          {isRunning && (
            <Button icon={Square} onClick={cancel}>
              Cancel
            </Button>
          )}
          <Button variant="primary" icon={Play} busy={isBusy} disabled={!text.trim()} onClick={() => run(text)}>
            Run
          </Button>
        </>
      }
    >
      <div className={styles.editor}>
        <Suspense>
          <SqlEditor
            text={text}
            dialect={admin ? dialectOf(connections.find(({ name }) => name === connection)) : "postgresql"}
            tables={tables}
            onChange={(text) => saveQuery(id, { connection, text })}
            onRun={run}
          />
        </Suspense>
      </div>
      {/* The server forgets a result after a while, which is no fault. */}
      <QueryResult isBusy={isBusy} job={job} error={starting.error ?? (hasCode(error, "not_found") ? null : error)} />
    </Screen>
  );
}
