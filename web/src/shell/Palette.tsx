import { Command } from "cmdk";
import { Search } from "lucide-react";
import { Dialog } from "radix-ui";
import { useEffect, useState } from "react";
import { classes } from "../ui";
import { useReturnFocus } from "../ui/Dialog";
import overlays from "../ui/overlays.module.css";
import { createStore, useStore } from "../ui/store";
import styles from "./Palette.module.css";
import { useCommands } from "./useCommands";

/** A database may have thousands of tables. */
const MOST_IN_A_GROUP = 30;

export const isPaletteOpen = createStore(false);

export function Palette() {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      if (event.key.toLowerCase() !== "k" || !(event.ctrlKey || event.metaKey) || event.shiftKey) return;
      event.preventDefault();
      isPaletteOpen.set(!isPaletteOpen.get());
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  // Here, and not in the dialog, so that what a command has started outlives the dialog.
  const isOpen = useStore(isPaletteOpen);
  const groups = useCommands(isOpen);
  return isOpen && <OpenPalette groups={groups} />;
}

function OpenPalette({ groups }: { groups: ReturnType<typeof useCommands> }) {
  const [search, setSearch] = useState("");
  const returnFocus = useReturnFocus();
  const words = search.toLowerCase().split(/\s+/);
  const found = Object.entries(groups)
    .map(([heading, commands]) => ({
      heading,
      commands: commands
        .filter(({ label, hint = "" }) => words.every((word) => `${label} ${hint}`.toLowerCase().includes(word)))
        .slice(0, MOST_IN_A_GROUP),
    }))
    .filter(({ commands }) => commands.length > 0);
  // A search for a table's name should open it, even when a command mentions it too.
  const starts = ({ commands }: (typeof found)[number]) =>
    Number(commands.some(({ label }) => isNamed(label, words[0] ?? "")));
  found.sort((a, b) => starts(b) - starts(a));

  return (
    <Dialog.Root open onOpenChange={isPaletteOpen.set}>
      <Dialog.Portal>
        <Dialog.Overlay className={overlays.backdrop} />
        <Dialog.Content
          className={classes(overlays.dialog, styles.palette)}
          aria-describedby={undefined}
          onCloseAutoFocus={returnFocus}
        >
          <Dialog.Title className="visually-hidden">Commands</Dialog.Title>
          <Command label="Search tables and commands" shouldFilter={false} vimBindings={false} loop>
            <div className={styles.search}>
              <Search aria-hidden />
              <Command.Input placeholder="Search tables and commands…" value={search} onValueChange={setSearch} />
            </div>
            {found.length === 0 && <p className={styles.nothing}>Nothing matches.</p>}
            <Command.List className={styles.list} hidden={found.length === 0}>
              {found.map(({ heading, commands }) => (
                <Command.Group key={heading} heading={heading}>
                  {commands.map((command, index) => (
                    <Command.Item
                      key={`${index} ${command.label}`}
                      value={`${heading} ${index} ${command.label}`}
                      onSelect={() => {
                        isPaletteOpen.set(false);
                        command.onSelect();
                      }}
                    >
                      {command.icon && <command.icon aria-hidden />}
                      <span className="truncate">{command.label}</span>
                      <small>{command.hint}</small>
                    </Command.Item>
                  ))}
                </Command.Group>
              ))}
            </Command.List>
          </Command>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

/** Whether a label starts with the word, with or without a schema before it. */
function isNamed(label: string, word: string): boolean {
  const name = label.toLowerCase();
  return name.startsWith(word) || name.replace(/^[^\s.]+\./, "").startsWith(word);
}
