import { ConnectionMarks, useConnections } from "../connections";
import { Facts, Field, Select, TextInput } from "../ui";
import { choicesOf, valueLabel } from "../words";
import styles from "./flows.module.css";
import type { Flow } from "./queries";

interface TargetProps {
  flow: Flow;
  onChange: (changes: Partial<Pick<Flow, "connection" | "options">>) => void;
}

function settingsOf({ options }: Flow) {
  const [table = "", mode = "replace", key = "", badRows = "stop"] = ["table", "mode", "key", "bad-rows"].map(
    (name) => options[name]?.[0],
  );
  return { table, mode, key, badRows };
}

/** Where a flow's rows go, and how. */
export function Target({ flow, onChange }: TargetProps) {
  const { level, connection, options } = flow;
  const names = new Set([...(useConnections().data ?? []).map(({ name }) => name), connection]);
  const { table, mode, key, badRows } = settingsOf(flow);
  const set = (name: string) => (value: string) => onChange({ options: { ...options, [name]: value ? [value] : [] } });
  return (
    <section className={styles.section}>
      <h2>
        Publishes <ConnectionMarks name={connection} />
      </h2>
      {level === "edit" ? (
        <>
          <Field label="Connection">
            <Select
              value={connection}
              options={[...names].map((name) => ({ value: name, label: name }))}
              onChange={(connection) => onChange({ connection })}
            />
          </Field>
          <Field label="Table" hint="A name, or schema.name. The first run creates it.">
            <TextInput value={table} onChange={set("table")} />
          </Field>
          <Field label="Mode">
            <Select value={mode} options={choicesOf("mode")} onChange={set("mode")} />
          </Field>
          {(key || !["replace", "append"].includes(mode)) && (
            <Field label="Key" hint="The columns that identify a row, with commas between.">
              <TextInput value={key} onChange={set("key")} />
            </Field>
          )}
          <Field label="Rows that the table refuses">
            <Select value={badRows} options={choicesOf("bad-rows")} onChange={set("bad-rows")} />
          </Field>
        </>
      ) : (
        <TargetFacts flow={flow} />
      )}
    </section>
  );
}

export function TargetFacts({ flow }: { flow: Flow }) {
  const { table, mode, key } = settingsOf(flow);
  return (
    <Facts
      facts={[
        ["Connection", flow.connection],
        ["Table", table],
        ["Mode", valueLabel("mode", mode)],
        ["Key", key],
      ]}
    />
  );
}
