import { ArrowRight } from "lucide-react";
import type { Schemas } from "../../api";
import { Badge, Checkbox, classes, TextInput } from "../../ui";
import type { Wizard } from "../useWizard";
import styles from "./map.module.css";

/** A table column that the file lacks, with a box for a constant. */
export function UnfilledRow({ wizard, column }: { wizard: Wizard; column: Schemas["StoredColumn"] }) {
  const { name, nullable, hasDefault, sqlType } = column;
  const permanent = wizard.choices.getFor("permanent-constant", name);
  const constant = wizard.choices.getFor("constant", name) ?? permanent ?? "";
  const isRequired = !nullable && !hasDefault;
  const set = (value: string, forGood: boolean) =>
    wizard.edit((choices) =>
      choices
        .setFor("constant", name)
        .setFor("permanent-constant", name)
        .setFor(forGood ? "permanent-constant" : "constant", name, value || undefined),
    );
  return (
    <>
      <div role="cell" className={classes(styles.cell, styles.constant)}>
        <TextInput
          aria-label={`Constant for ${name}`}
          placeholder={
            isRequired
              ? "Not in the file: type a value"
              : `Not in the file: ${hasDefault ? "its default" : "NULL"}, or type a value`
          }
          value={constant}
          onCommit={(value) => set(value, permanent !== undefined)}
        />
        <ArrowRight aria-hidden />
      </div>
      <div role="cell" className={styles.cell}>
        <span className="truncate" title={name}>
          {name}
        </span>
        {isRequired && <Badge tone={constant ? "neutral" : "warning"}>required</Badge>}
      </div>
      <div role="cell" className={styles.cell}>
        <span className="truncate muted">{sqlType.toLowerCase()}</span>
      </div>
      <div role="cell" className={styles.cell}>
        {constant && (
          <Checkbox
            label="For later files too"
            checked={permanent !== undefined}
            onChange={(forGood) => set(constant, forGood)}
          />
        )}
      </div>
    </>
  );
}
