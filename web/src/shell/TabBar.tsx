import { Link, useLocation, useNavigate } from "@tanstack/react-router";
import { House, X } from "lucide-react";
import { useEffect, useRef } from "react";
import { classes, ContextMenu, Spinner } from "../ui";
import styles from "./TabBar.module.css";
import { useTabs } from "./useTabs";

export function TabBar() {
  const { tabs, current, close } = useTabs();
  const navigate = useNavigate();
  const isHome = useLocation({ select: ({ pathname }) => pathname === "/" });
  const shown = useRef<HTMLLIElement>(null);
  useEffect(() => {
    document.title = current?.title ? `${current.title} · Loadbay` : "Loadbay";
    shown.current?.scrollIntoView({ inline: "nearest", block: "nearest" });
  }, [current?.id, current?.title]);

  return (
    <nav className={styles.bar} aria-label="Tabs">
      <Link to="/" className={classes(styles.tab, styles.home, isHome && styles.current)} aria-label="Home">
        <House aria-hidden />
      </Link>
      <ul>
        {tabs.map((tab) => (
          <ContextMenu
            key={tab.id}
            items={[
              { label: "Close", onSelect: () => close(tab) },
              { label: "Close the others", onSelect: () => close(...tabs.filter((other) => other !== tab)) },
            ]}
          >
            <li
              ref={tab === current ? shown : undefined}
              className={classes(styles.tab, tab === current && styles.current)}
              onAuxClick={(event) => {
                if (event.button !== 1) return;
                event.preventDefault();
                close(tab);
              }}
            >
              <a
                href={tab.href}
                title={tab.title}
                aria-current={tab === current ? "page" : undefined}
                onClick={(event) => {
                  event.preventDefault();
                  void navigate({ href: tab.href });
                }}
              >
                {tab.busy ? <Spinner /> : <tab.icon aria-hidden />}
                <span className="truncate">{tab.title}</span>
              </a>
              <button type="button" aria-label={`Close ${tab.title}`} onClick={() => close(tab)}>
                <X aria-hidden />
              </button>
            </li>
          </ContextMenu>
        ))}
      </ul>
    </nav>
  );
}
