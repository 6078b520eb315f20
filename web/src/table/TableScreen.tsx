export function TableScreen({ table }: { connection: string; table: string; view?: string }) {
  return table;
}
