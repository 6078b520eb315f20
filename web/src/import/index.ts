export { ImportScreen } from "./ImportScreen";
export { useCloseImport, useImportTabs, useReopenImport, useStartImport, type ImportTarget } from "./tabs";
