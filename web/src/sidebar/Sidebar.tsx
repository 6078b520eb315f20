import { useNavigate } from "@tanstack/react-router";
import { FileUp, History, LogOut, Plus, Search, Settings, SquareTerminal, Contrast } from "lucide-react";
import { addConnection } from "../connections";
import { FlowList } from "../flows";
import { useStartImport } from "../import";
import { isPaletteOpen } from "../shell/Palette";
import { theme, THEMES } from "../shell/theme";
import { useNewQuery } from "../sql/savedQueries";
import { signOut, useMe } from "../team/me";
import { classes, IconButton, Key, Menu, Spacer, toastError } from "../ui";
import { MODIFIER } from "../ui/Badge";
import { useStore } from "../ui/store";
import styles from "./Sidebar.module.css";
import { Tree } from "./Tree";

export function Sidebar() {
  const navigate = useNavigate();
  const startImport = useStartImport();
  const newQuery = useNewQuery();
  const chosenTheme = useStore(theme);
  const { name, team, admin, mayUpload } = useMe();
  return (
    <aside className={styles.sidebar} aria-label="Sidebar">
      <div className={styles.brand}>
        <img src="/icon.svg" alt="" />
        <strong>Loadbay</strong>
        <Spacer />
        <Menu
          items={THEMES.map(({ value, ...item }) => ({
            ...item,
            checked: value === chosenTheme,
            onSelect: () => theme.set(value),
          }))}
        >
          <IconButton icon={Contrast} label="Theme" size="small" />
        </Menu>
      </div>
      <div className={styles.actions}>
        {mayUpload && (
          <button type="button" onClick={() => startImport("choose")}>
            <FileUp aria-hidden /> Import a file
          </button>
        )}
        <button type="button" onClick={() => newQuery()}>
          <SquareTerminal aria-hidden /> New SQL query
        </button>
        <button type="button" onClick={() => void navigate({ to: "/history" })}>
          <History aria-hidden /> History
        </button>
        <button type="button" onClick={() => isPaletteOpen.set(true)}>
          <Search aria-hidden /> Search <Spacer /> <Key>{`${MODIFIER} K`}</Key>
        </button>
      </div>
      <FlowList />
      <div className={styles.heading}>
        <h2>Connections</h2>
        {admin && <IconButton icon={Plus} label="Add a connection" size="small" onClick={addConnection} />}
      </div>
      <Tree />
      <div className={classes(styles.actions, styles.foot)}>
        <button type="button" onClick={() => void navigate({ to: "/settings" })}>
          <Settings aria-hidden /> Settings <Spacer /> {team && <small className="truncate muted">{name}</small>}
        </button>
        {team && <IconButton icon={LogOut} label="Sign out" onClick={() => void signOut().catch(toastError)} />}
      </div>
    </aside>
  );
}
