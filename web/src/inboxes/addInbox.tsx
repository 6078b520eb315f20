import { api, hasCode, withConfirmation, type Schemas } from "../api";
import { useConnections, WAREHOUSE } from "../connections";
import { NameField, openForm } from "../team/forms";
import { Button, confirm, Field, Select, TextInput, toastError } from "../ui";
import { chooseFiles } from "../uploads";
import styles from "./inboxes.module.css";

type Texts = Exclude<keyof Schemas["NewInbox"], "options">;
type Values = Partial<Record<Texts | "mode" | "key", string>>;

const MODES = [
  { value: "usual", label: "As the table's recipe says" },
  { value: "append", label: "Append" },
  { value: "replace", label: "Replace all rows" },
  { value: "upsert", label: "Update or add, by key" },
  { value: "insert-new", label: "Add new keys only" },
];

export function addInbox() {
  openForm<Values>({
    title: "Add an inbox",
    action: "Add",
    initial: { connection: WAREHOUSE, mode: "usual" },
    fields: (values, change) => <Fields values={values} change={change} />,
    save,
  });
}

async function save({ mode = "usual", key = "", name = "", source = "", table = "", ...rest }: Values): Promise<void> {
  const options = { ...(mode !== "usual" && { mode: [mode] }), ...(isKeyed(mode) && key && { key: [key] }) };
  const given = Object.fromEntries(Object.entries(rest).filter(([, text]) => text));
  const body = { ...given, name, source: source.trim(), table, options };
  try {
    await withConfirmation((yes) => api.POST("/api/inboxes", { params: { query: { yes } }, body }));
  } catch (error) {
    const question = hasCode(error, "host_key") ? error.questions[0] : undefined;
    if (!question) throw error;
    if (!(await confirm({ title: "Is this the right server?", body: question.text, action: "Trust this key" }))) {
      throw new Error("The server's key was not confirmed, so nothing was sent to it.", { cause: error });
    }
    await save({ ...rest, mode, key, name, source, table, hostKey: question.answers[0]?.value ?? "" });
  }
}

function isKeyed(mode = "") {
  return ["upsert", "insert-new"].includes(mode);
}

function Fields({ values, change }: { values: Values; change: (changes: Values) => void }) {
  const { data: connections = [] } = useConnections();
  const text = (
    name: keyof Values,
    label: string,
    more: { hint?: string; placeholder?: string; required?: boolean; type?: string } = {},
  ) => {
    const { hint, ...input } = more;
    return (
      <Field label={label} hint={hint}>
        <TextInput
          {...input}
          autoComplete={input.type ? "new-password" : "off"}
          value={values[name] ?? ""}
          onChange={(typed) => change({ [name]: typed })}
        />
      </Field>
    );
  };
  const chooseKey = () =>
    void chooseFiles(false)
      .then(async ([file]) => file && change({ privateKey: await file.text() }))
      .catch(toastError);
  return (
    <>
      <NameField value={values.name ?? ""} onChange={(name) => change({ name })} />
      {text("source", "Folder", {
        required: true,
        hint: "A path on the server, sftp://USER@HOST/PATH or s3://BUCKET/FOLDER.",
      })}
      {values.source?.startsWith("sftp://") && (
        <div className={styles.pair}>
          {text("password", values.privateKey ? "The key's passphrase" : "Password", { type: "password" })}
          <Field label="Private key">
            {values.privateKey ? (
              <Button onClick={() => change({ privateKey: "" })}>Remove the key</Button>
            ) : (
              <Button onClick={chooseKey}>Choose a file</Button>
            )}
          </Field>
        </div>
      )}
      {values.source?.startsWith("s3://") && (
        <div className={styles.pair}>
          {text("endpoint", "Endpoint", { placeholder: "The server's" })}
          {text("region", "Region", { placeholder: "The server's" })}
          {text("accessKey", "Access key", { placeholder: "The server's" })}
          {text("password", "Secret", { type: "password" })}
        </div>
      )}
      <div className={styles.pair}>
        {text("pattern", "Files", { placeholder: "*", hint: "Such as orders-*.csv." })}
        {text("schedule", "Schedule", { placeholder: "5m", hint: "A time, or cron in UTC." })}
        <Field label="Connection">
          <Select
            value={values.connection ?? WAREHOUSE}
            options={connections.map(({ name }) => ({ value: name, label: name }))}
            onChange={(connection) => change({ connection })}
          />
        </Field>
        {text("table", "Table", { required: true })}
      </div>
      <div className={styles.pair}>
        <Field label="Mode">
          <Select value={values.mode ?? "usual"} options={MODES} onChange={(mode) => change({ mode })} />
        </Field>
        {text("quiet", "Quiet time", { placeholder: "30s", hint: "How long a file must be unchanged." })}
      </div>
      {isKeyed(values.mode) &&
        text("key", "Key", { hint: "The column that tells rows apart. By default, the table's key." })}
    </>
  );
}
