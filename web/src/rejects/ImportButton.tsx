import { useQuery, useQueryClient } from "@tanstack/react-query";
import { api, data, endOf, type Schemas } from "../api";
import { Button } from "../ui";
import { count, plural } from "../ui/format";
import { rejectsKey, useFixes } from "./useFixes";
import type { useRetry } from "./useRetry";

/** The number of rejected rows that a retry would load now, or null if only the retry can tell. */
async function countGoodRows(id: string, signal: AbortSignal): Promise<number | null> {
  const started = await data(api.POST("/api/imports/{id}/retry/check", { params: { path: { id } } }));
  // A job that is gone needs no stopping.
  const stop = () => void api.DELETE("/api/jobs/{id}", { params: { path: { id: started.id } } }).catch(() => undefined);
  if (signal.aborted) stop();
  signal.addEventListener("abort", stop);
  const [report] = (await endOf(started)).reports;
  if (report?.status === "done") return report.rows.inserted + report.rows.updated;
  return ["bad_rows", "nothing_to_fix"].includes(report?.error?.code ?? "") ? 0 : null;
}

interface ImportButtonProps {
  importId: string;
  summary: Schemas["RejectSummary"];
  retry: ReturnType<typeof useRetry>;
}

/** Counts the rows that are good now, edited or not. Counting very many takes a while, and nobody has to wait for it. */
export function ImportButton({ importId, summary: { fixedRows }, retry }: ImportButtonProps) {
  const queryClient = useQueryClient();
  const { isFixing } = useFixes(importId);
  const queryKey = [...rejectsKey(importId), "good"];
  const counting = useQuery({
    queryKey,
    queryFn: ({ signal }) => countGoodRows(importId, signal),
    enabled: !retry.isBusy,
  });
  const good = counting.isFetching || counting.isError || isFixing ? null : (counting.data ?? null);

  function label() {
    if (good === null) return "Import fixed rows";
    if (good === 0 && fixedRows > 0) return `Show why ${plural(fixedRows, "fix fails", "fixes fail")}`;
    return `Import ${count(good)} fixed`;
  }

  function start() {
    void queryClient.cancelQueries({ queryKey });
    retry.start({});
  }

  return (
    <Button variant="primary" disabled={good === 0 && fixedRows === 0} busy={isFixing || retry.isBusy} onClick={start}>
      {label()}
    </Button>
  );
}
