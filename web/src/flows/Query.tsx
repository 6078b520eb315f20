import { lazy, Suspense, useEffect, useRef, useState } from "react";
import editor from "../sql/sql.module.css";
import styles from "./flows.module.css";
import { Preview } from "./Preview";
import type { Flow } from "./queries";

const SqlEditor = lazy(() => import("../sql/SqlEditor"));

/** A flow's SQL above its preview. */
export function Query({ flow, onChange }: { flow: Flow; onChange: (sql: string) => void }) {
  const [asked, setAsked] = useState(0);
  // The editor holds its own text, so it starts anew when the query changes by other means.
  const [version, setVersion] = useState(0);
  const shown = useRef(flow.sql);
  useEffect(() => {
    if (shown.current.trim() === flow.sql.trim()) return;
    shown.current = flow.sql;
    setVersion((last) => last + 1);
  }, [flow.sql]);

  function typed(sql: string) {
    shown.current = sql;
    onChange(sql);
  }

  return (
    <div className={styles.query}>
      <div className={editor.editor}>
        {flow.level === "edit" ? (
          <Suspense>
            <SqlEditor
              key={version}
              text={flow.sql}
              dialect="postgresql"
              tables={flow.sources.map(({ alias, report }) => ({ schema: "", name: alias, columns: report.columns }))}
              onChange={typed}
              onRun={() => setAsked(asked + 1)}
            />
          </Suspense>
        ) : (
          <pre className={styles.readOnly} role="region" aria-label="SQL query" tabIndex={0}>
            {flow.sql}
          </pre>
        )}
      </div>
      <Preview flow={flow} asked={asked} />
    </div>
  );
}
