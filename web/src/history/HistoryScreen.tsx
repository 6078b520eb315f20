import { RefreshCw } from "lucide-react";
import { refreshStored } from "../api";
import { useTab } from "../shell/tabs";
import { IconButton, Screen } from "../ui";
import { HistoryList } from "./HistoryList";

export function HistoryScreen({ selected }: { selected?: string }) {
  useTab("history", "History", "/history");
  return (
    <Screen
      title="History"
      about="Every import, newest first"
      actions={<IconButton icon={RefreshCw} label="Refresh" onClick={() => void refreshStored()} />}
    >
      <HistoryList selected={selected} />
    </Screen>
  );
}
