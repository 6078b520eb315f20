export function SqlScreen({ id }: { id: string }) {
  return id;
}
