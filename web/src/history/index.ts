export { HistoryScreen } from "./HistoryScreen";
export { importQuery, type PastImport } from "./queries";
export { useUndo } from "./useUndo";
