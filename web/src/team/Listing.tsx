import type { UseQueryResult } from "@tanstack/react-query";
import { Ellipsis } from "lucide-react";
import type { ReactNode } from "react";
import { ErrorState, IconButton, LoadingState, Menu, type MenuItem } from "../ui";
import styles from "./team.module.css";

/** A settings page's heading, with a sentence on what it is for and its main button. */
export function Panel({
  title,
  about,
  action,
  children,
}: {
  title: string;
  about: string;
  action?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <section className={styles.panel}>
      <header>
        <h2>{title}</h2>
        <p className="muted">{about}</p>
        {action}
      </header>
      {children}
    </section>
  );
}

interface ListingProps<Item> {
  list: UseQueryResult<Item[]>;
  empty: string;
  /** By heading, what each item shows there. The first names the item. */
  columns: Record<string, (item: Item) => ReactNode>;
  nameOf: (item: Item) => string;
  menu: (item: Item) => MenuItem[];
}

export function Listing<Item>({ list, empty, columns, nameOf, menu }: ListingProps<Item>) {
  if (list.error) return <ErrorState error={list.error} onRetry={list.refetch} />;
  if (!list.data) return <LoadingState />;
  if (list.data.length === 0) return <p className={styles.empty}>{empty}</p>;
  return (
    <table className={styles.listing}>
      <thead>
        <tr>
          <th>Name</th>
          {Object.keys(columns).map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
          <th>
            <span className="visually-hidden">Actions</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {list.data.map((item, index) => (
          <tr key={index}>
            <th scope="row">{nameOf(item)}</th>
            {Object.entries(columns).map(([heading, show]) => (
              <td key={heading}>{show(item)}</td>
            ))}
            <td>
              {menu(item).some(Boolean) && (
                <Menu items={menu(item)}>
                  <IconButton size="small" icon={Ellipsis} label={`More for ${nameOf(item)}`} />
                </Menu>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
