import { useQuery } from "@tanstack/react-query";
import { Workflow } from "lucide-react";
import { useEffect, useState } from "react";
import { api, data, endOf } from "../api";
import { QueryResult } from "../sql/QueryResult";
import { EmptyState } from "../ui";
import type { Flow } from "./queries";

const TYPING_PAUSE_MS = 400;

/** A preview that is no longer wanted is cancelled on the server too. */
async function preview({ id, level }: Flow, sql: string, signal: AbortSignal) {
  const body = level === "edit" ? { sql } : {};
  const job = await data(api.POST("/api/flows/{id}/previews", { params: { path: { id } }, body }));
  const cancel = () => void api.DELETE("/api/jobs/{id}", { params: { path: { id: job.id } } }).catch(() => undefined);
  if (signal.aborted) cancel();
  signal.addEventListener("abort", cancel);
  return endOf(job);
}

/** The first rows of the query as it is typed. `asked` counts the times that the user has asked for them again. */
export function Preview({ flow, asked }: { flow: Flow; asked: number }) {
  const [sql, setSql] = useState(flow.sql);
  useEffect(() => {
    const timer = setTimeout(() => setSql(flow.sql), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [flow.sql]);

  const {
    data: job,
    error,
    isFetching,
  } = useQuery({
    queryKey: ["preview", flow.id, sql.trim(), flow.sources, asked],
    queryFn: ({ signal }) => preview(flow, sql, signal),
    enabled: sql.trim() !== "",
    staleTime: Infinity,
    gcTime: 0,
  });

  if (sql.trim()) return <QueryResult isBusy={isFetching} job={job} error={error} />;
  const [first] = flow.sources;
  if (flow.level !== "edit") return <EmptyState icon={Workflow} title="This flow has no query yet" />;
  return first ? (
    <EmptyState icon={Workflow} title="Write a query over the sources">
      Its rows show here as you type. Start with <code>select * from {first.alias}</code>.
    </EmptyState>
  ) : (
    <EmptyState icon={Workflow} title="Drop the files that this flow reads">
      Each becomes a source, which the query can filter, join and compute over.
    </EmptyState>
  );
}
