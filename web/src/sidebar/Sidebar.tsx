import { useNavigate } from "@tanstack/react-router";
import { FileUp, History, Plus, Search, SquareTerminal, Contrast } from "lucide-react";
import { addConnection } from "../connections";
import { useStartImport } from "../import";
import { isPaletteOpen } from "../shell/Palette";
import { theme, THEMES } from "../shell/theme";
import { useNewQuery } from "../sql/savedQueries";
import { IconButton, Key, Menu, Spacer } from "../ui";
import { MODIFIER } from "../ui/format";
import { useStore } from "../ui/store";
import styles from "./Sidebar.module.css";
import { Tree } from "./Tree";

export function Sidebar() {
  const navigate = useNavigate();
  const startImport = useStartImport();
  const newQuery = useNewQuery();
  const chosenTheme = useStore(theme);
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
        <button type="button" onClick={() => startImport("choose")}>
          <FileUp aria-hidden /> Import a file
        </button>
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
      <div className={styles.heading}>
        <h2>Connections</h2>
        <IconButton icon={Plus} label="Add a connection" size="small" onClick={addConnection} />
      </div>
      <Tree />
    </aside>
  );
}
