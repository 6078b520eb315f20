import { server } from "../api";
import { Field, Select, TextInput } from "../ui";
import { isCatalog, isFile, usualPort, type Address } from "./address";
import styles from "./ConnectionDialog.module.css";

const ENCRYPTION = [
  { value: "", label: "The default" },
  { value: "prefer", label: "If the server offers it" },
  { value: "require", label: "Always" },
  { value: "verify-ca", label: "Always, check the certificate" },
  { value: "verify-full", label: "Always, check certificate and host" },
  { value: "disable", label: "Never" },
];

const CATALOG_SIGN_INS = [
  { value: "", label: "The S3 secret key" },
  { value: "token", label: "The catalog's token" },
  { value: "oauth2", label: "An OAuth2 client's secret" },
];

export function AddressFields({ address, onChange }: { address: Address; onChange: (address: Address) => void }) {
  const text = (name: "host" | "port" | "user" | "database") => ({
    value: address[name],
    onChange: (value: string) => onChange({ ...address, [name]: value }),
  });
  const setting = (name: string) => ({
    value: address.settings[name] ?? "",
    onChange: (value: string) => onChange({ ...address, settings: { ...address.settings, [name]: value } }),
  });
  const kind = (
    <Field label="Kind" className={styles.third}>
      <Select
        options={server.get().destinations.map(({ scheme, label }) => ({ value: scheme, label }))}
        value={address.kind}
        onChange={(kind) =>
          onChange({ ...address, kind, settings: isCatalog(kind) === isCatalog(address.kind) ? address.settings : {} })
        }
      />
    </Field>
  );
  if (isFile(address.kind)) {
    return (
      <>
        {kind}
        <Field label="Path" hint="On the computer where Loadbay runs." className={styles.twoThirds}>
          <TextInput required {...text("database")} />
        </Field>
      </>
    );
  }
  const place = (
    <>
      {kind}
      <Field label="Host" className={styles.half}>
        <TextInput required placeholder="db.example.com" {...text("host")} />
      </Field>
      <Field label="Port" className={styles.sixth}>
        <TextInput inputMode="numeric" pattern="\d*" placeholder={usualPort(address.kind)} {...text("port")} />
      </Field>
    </>
  );
  if (isCatalog(address.kind)) {
    return (
      <>
        {place}
        <Field label="Path" className={styles.third}>
          <TextInput placeholder="api/catalog" {...text("database")} />
        </Field>
        <Field label="Warehouse" className={styles.third}>
          <TextInput {...setting("warehouse")} />
        </Field>
        <Field label="Prefix" className={styles.third}>
          <TextInput placeholder="The catalog's own" {...setting("prefix")} />
        </Field>
        <Field label="S3 endpoint" className={styles.third}>
          <TextInput placeholder="Amazon's" {...setting("endpoint")} />
        </Field>
        <Field label="Region" className={styles.third}>
          <TextInput placeholder="us-east-1" {...setting("region")} />
        </Field>
        <Field label="Schema for new tables" className={styles.third}>
          <TextInput placeholder="uploads" {...setting("schema")} />
        </Field>
        <Field label="The password is" className={styles.half}>
          <Select options={CATALOG_SIGN_INS} {...setting("auth")} />
        </Field>
        <Field label={address.settings.auth === "oauth2" ? "Client id" : "Access key"} className={styles.half}>
          <TextInput disabled={address.settings.auth === "token"} {...text("user")} />
        </Field>
      </>
    );
  }
  return (
    <>
      {place}
      <Field label="Database" className={styles.half}>
        <TextInput required {...text("database")} />
      </Field>
      <Field label="Schema for new tables" className={styles.half}>
        <TextInput placeholder="The database's own" {...setting("schema")} />
      </Field>
      <Field label="User" className={styles.half}>
        <TextInput {...text("user")} />
      </Field>
      <Field label="Encryption" className={styles.half}>
        <Select options={ENCRYPTION} {...setting("sslmode")} />
      </Field>
      {(address.settings.sslmode?.startsWith("verify") || address.settings.sslrootcert) && (
        <Field
          label="Certificate file"
          hint="A PEM file to check the server against, in place of the usual authorities."
        >
          <TextInput {...setting("sslrootcert")} />
        </Field>
      )}
    </>
  );
}
