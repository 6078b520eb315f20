export interface ImportTarget {
  connection: string;
  table?: string;
  supersede?: string;
}

export function useStartImport(): (files: File[] | "choose", into?: ImportTarget) => void {
  return () => undefined;
}

export function useImportTabs(): { id: string; title: string; busy: boolean }[] {
  return [];
}

export function useCloseImport(): (id: string) => Promise<void> {
  return () => Promise.resolve();
}

export function useReopenImport(): (importId: string) => void {
  return () => undefined;
}

export function ImportScreen({ id }: { id: string }) {
  return id;
}
