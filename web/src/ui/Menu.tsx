import { Check, type LucideIcon } from "lucide-react";
import { ContextMenu as Context, DropdownMenu as Dropdown } from "radix-ui";
import type { ReactElement } from "react";
import { classes } from "./classes";
import styles from "./overlays.module.css";

export interface MenuAction {
  label: string;
  onSelect: () => void;
  icon?: LucideIcon;
  hint?: string;
  checked?: boolean;
  danger?: boolean;
  disabled?: boolean;
}

/** `false` is left out, so that an item can be written `condition && {…}`. */
export type MenuItem = MenuAction | "separator" | false;

interface MenuProps {
  items: MenuItem[];
  /** What opens the menu. */
  children: ReactElement;
}

export function Menu({ items, align = "end", children }: MenuProps & { align?: "start" | "end" }) {
  return (
    <Dropdown.Root modal={false}>
      <Dropdown.Trigger asChild>{children}</Dropdown.Trigger>
      <Dropdown.Portal>
        <Dropdown.Content className={styles.menu} align={align} sideOffset={4} collisionPadding={8} loop>
          <Items items={items} parts={Dropdown} />
        </Dropdown.Content>
      </Dropdown.Portal>
    </Dropdown.Root>
  );
}

export function ContextMenu({ items, children }: MenuProps) {
  return (
    <Context.Root modal={false}>
      <Context.Trigger asChild>{children}</Context.Trigger>
      <Context.Portal>
        <Context.Content className={styles.menu} collisionPadding={8} loop>
          <Items items={items} parts={Context} />
        </Context.Content>
      </Context.Portal>
    </Context.Root>
  );
}

function Items({ items, parts }: { items: MenuItem[]; parts: typeof Dropdown | typeof Context }) {
  return items.map((item, index) => {
    if (!item) return null;
    if (item === "separator") return <parts.Separator key={index} className={styles.separator} />;
    const Item = item.checked === undefined ? parts.Item : parts.CheckboxItem;
    return (
      <Item
        key={index}
        className={classes(styles.item, item.danger && styles.danger)}
        checked={item.checked}
        disabled={item.disabled}
        onSelect={item.onSelect}
      >
        {item.icon && <item.icon aria-hidden />}
        <span className="truncate">{item.label}</span>
        {item.hint && <small>{item.hint}</small>}
        {item.checked && <Check aria-hidden />}
      </Item>
    );
  });
}
