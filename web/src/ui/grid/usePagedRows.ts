import { keepPreviousData, useQueries, useQuery, type QueryKey } from "@tanstack/react-query";
import { useEffect, useState } from "react";

/** Pages that the scrollbar only passes over are not fetched. */
const SETTLE_MS = 60;
const POLL_MS = 1000;
const FORGET_MS = 30_000;

interface PagedRows<Page> {
  queryKey: QueryKey;
  fetchPage: (range: { offset: number; limit: number }, signal: AbortSignal) => Promise<Page>;
  pageSize?: number;
  enabled?: boolean;
  /** Whether a page tells of work in progress, and so is to be fetched again soon. */
  isChanging?: (page: Page) => boolean;
}

/** Fetches the pages that a grid has in view. Spread `grid` into a `DataGrid`. `first` is the whole first reply. */
export function usePagedRows<Page extends { items: unknown[]; total: number }>(source: PagedRows<Page>) {
  const { queryKey, fetchPage, pageSize = 200, enabled = true, isChanging } = source;
  const [wanted, setWanted] = useState({ from: 0, to: 0 });
  const [{ from, to }, setSettled] = useState(wanted);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(wanted), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [wanted]);

  const pageQuery = (page: number) => ({
    queryKey: [...queryKey, { page, pageSize }],
    queryFn: ({ signal }: { signal: AbortSignal }) => fetchPage({ offset: page * pageSize, limit: pageSize }, signal),
    gcTime: FORGET_MS,
    enabled,
    refetchInterval: ({ state }: { state: { data?: Page } }) =>
      state.data && isChanging?.(state.data) ? POLL_MS : false,
  });
  const first = useQuery({ ...pageQuery(0), placeholderData: keepPreviousData });
  const total = first.data?.total ?? 0;
  const pages = Array.from({ length: to - from + 1 }, (_, offset) => from + offset).filter(
    (page) => page > 0 && page * pageSize < total,
  );
  const later = useQueries({ queries: pages.map(pageQuery) });

  return {
    first: first.data,
    /** The rows on show are still those of the key before. */
    isStale: first.isPlaceholderData,
    error: first.error ?? later.find((page) => page.error)?.error,
    refetch: () => Promise.all([first, ...later].map((page) => page.refetch())),
    grid: {
      rowCount: total,
      row: (index: number): Page["items"][number] | undefined => {
        const page = Math.floor(index / pageSize);
        return (page === 0 ? first : later[pages.indexOf(page)])?.data?.items[index % pageSize];
      },
      onRange: (firstRow: number, lastRow: number) => {
        const from = Math.floor(Math.max(0, firstRow - pageSize / 2) / pageSize);
        const to = Math.max(from, Math.floor((lastRow + pageSize / 2) / pageSize));
        setWanted((old) => (old.from === from && old.to === to ? old : { from, to }));
      },
    },
  };
}
