export function RejectsScreen({ importId }: { importId: string }) {
  return importId;
}
