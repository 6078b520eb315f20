import { useState } from "react";
import { api, data } from "../api";
import { DataGrid, EmptyState, ErrorState, LoadingState, textGrid, usePagedRows } from "../ui";
import type { TableRef } from "./queries";

export function TableRows({ of }: { of: TableRef }) {
  const [order, setOrder] = useState<{ sort: string; descending: boolean }>();
  const { first, grid, error, refetch, isStale } = usePagedRows({
    queryKey: ["stored", "rows", of, order],
    async fetchPage(range, signal) {
      const query = { ...of, ...order, ...range };
      const { columns, rows, total } = await data(api.GET("/api/table/rows", { params: { query }, signal }));
      return { columns, items: rows, total: total ?? rows.length };
    },
  });

  if (error) {
    // The order may be the cause: its column may be gone, or of a type that cannot be sorted.
    const retry = order ? () => setOrder(undefined) : refetch;
    return <ErrorState title="The rows could not be read" error={error} onRetry={retry} />;
  }
  if (!first) return <LoadingState />;
  return (
    <DataGrid
      label={`Rows of ${of.table}`}
      {...textGrid(first.columns)}
      {...grid}
      busy={isStale}
      sort={order && { ...order, column: first.columns.findIndex(({ name }) => name === order.sort) }}
      onSort={(by) => setOrder(by && { sort: first.columns[by.column]?.name ?? "", descending: by.descending })}
      empty={<EmptyState title="No rows">Drop a file here to fill this table.</EmptyState>}
    />
  );
}
