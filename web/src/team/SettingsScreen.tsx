import { useNavigate } from "@tanstack/react-router";
import { InboxesPage } from "../inboxes/InboxesPage";
import { useTab } from "../shell/tabs";
import { Screen, SegmentedControl, Toolbar } from "../ui";
import { AccountPage, SetUpPage } from "./AccountPage";
import { FoldersPage } from "./FoldersPage";
import { useMe } from "./me";
import { PeoplePage } from "./PeoplePage";
import { ConnectionsPage, LimitsPage } from "./ServerPages";
import styles from "./team.module.css";

export function SettingsScreen({ view }: { view?: string }) {
  const navigate = useNavigate();
  const { team, admin } = useMe();
  const pages = [
    team && { value: "folders", label: "Folders", Page: FoldersPage },
    team && admin && { value: "people", label: "Users and groups", Page: PeoplePage },
    admin && { value: "connections", label: "Connections", Page: ConnectionsPage },
    admin && { value: "inboxes", label: "Inboxes", Page: InboxesPage },
    admin && { value: "limits", label: "Limits", Page: LimitsPage },
    team
      ? { value: "account", label: "Your account", Page: AccountPage }
      : { value: "team", label: "Team", Page: SetUpPage },
  ].filter((page) => page !== false);
  const shown = pages.find(({ value }) => value === view) ?? pages[0];
  useTab("settings", "Settings", "/settings", { view: shown?.value ?? "" });
  return (
    <Screen title="Settings">
      <Toolbar>
        <SegmentedControl
          label="Page"
          options={pages}
          value={shown?.value ?? ""}
          onChange={(next) => void navigate({ to: "/settings", search: { view: next }, replace: true })}
        />
      </Toolbar>
      <div className={styles.page}>{shown && <shown.Page />}</div>
    </Screen>
  );
}
