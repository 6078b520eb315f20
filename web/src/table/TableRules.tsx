import { Download } from "lucide-react";
import { download, type Schemas } from "../api";
import { Button, Facts } from "../ui";
import { describeOptions, optionLabel } from "../words";
import type { TableRef } from "./queries";
import styles from "./TableScreen.module.css";

export function TableRules({ of, table }: { of: TableRef; table: Schemas["TableDescription"] }) {
  const { "null-limit": nullLimits = [], "append-only": appendOnly, ...choices } = table.recipe;
  const limits = nullLimits.filter((limit) => limit !== "off").map((limit) => limit.replace(/=(?=[^=]*$)/, ": "));
  const recipe = describeOptions(choices);
  return (
    <div className={styles.page} tabIndex={0} role="region" aria-label="Rules and recipe">
      <section>
        <h2>Rules</h2>
        <p>They guard this table against every file. Change them in the Map step of the next import.</p>
        <Facts
          facts={[
            [
              optionLabel("strict-headers"),
              table.strictHeaders
                ? `A file must have exactly these headers:\n${table.strictHeaders.join(", ")}`
                : "Off",
            ],
            [
              optionLabel("null-limit"),
              limits.length > 0
                ? `A file is refused if a column's share of NULLs is above\n${limits.join("\n")}`
                : "Off",
            ],
            [optionLabel("append-only"), appendOnly ? "Rows are only added: no replace, update or undo." : "Off"],
            ["Unique keys", table.keys.map((key) => key.join(" + ")).join("\n") || "None"],
            [
              "New columns",
              table.createdByLoadbay
                ? "Added when a file brings them, because Loadbay created this table."
                : "Loadbay asks first, because it did not create this table.",
            ],
          ]}
        />
      </section>
      <section>
        <header>
          <h2>Recipe</h2>
          <Button size="small" icon={Download} onClick={() => download("/api/table/recipe", { ...of })}>
            Download the recipe
          </Button>
        </header>
        <p>The choices of the last import, which the next file starts from. What a file itself shows still wins.</p>
        {recipe.length > 0 ? <Facts facts={recipe} /> : <div>No choices were needed so far.</div>}
      </section>
    </div>
  );
}
