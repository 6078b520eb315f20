import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, data, latestOf, refreshStored, server, SHOWN_IN_PLACE, withConfirmation } from "../api";
import { setExpanded } from "../sidebar/treeState";
import { SaveError } from "../team/SaveError";
import { Button, Callout, Checkbox, Dialog, Field, SegmentedControl, Select, Spacer, TextInput } from "../ui";
import { AddressFields } from "./AddressFields";
import styles from "./ConnectionDialog.module.css";
import { formOf, hasMoved, requestOf, takesPassword, testWords, withFields, withUrl } from "./connectionForm";
import type { ConnectionForm } from "./connectionForm";
import { connectionsQuery, type Connection } from "./useConnections";

const WAYS = [
  { value: "fields", label: "Fields" },
  { value: "url", label: "URL" },
];

const PASSWORD_SOURCES = [
  { value: "typed", label: "A password, stored encrypted" },
  { value: "variable", label: "An environment variable" },
] as const;

/** Adds a connection, or changes `edited`. */
export function ConnectionDialog({ edited, onClose }: { edited?: Connection; onClose: () => void }) {
  const [saved, setSaved] = useState(edited);
  const [form, setForm] = useState(() => formOf(saved));
  const body = requestOf(form);
  const testing = useMutation({
    meta: SHOWN_IN_PLACE,
    mutationFn: () => data(api.POST("/api/connection-tests", { body })),
  });
  const saving = useMutation({
    meta: SHOWN_IN_PLACE,
    mutationFn: () =>
      withConfirmation(
        (yes) =>
          data(
            api.POST("/api/connections", {
              body,
              params: { query: { yes: yes || Boolean(saved), version: saved?.version } },
            }),
          ),
        { title: "Replace the connection?", action: "Replace it" },
      ),
    onSuccess(connection) {
      if (!connection) return;
      setExpanded(connection.name, undefined, true);
      void refreshStored();
      onClose();
    },
  });
  const schemes = server.get().destinations.map(({ scheme, port }) => scheme + (port ? "://" : ":"));
  const error = saving.error ?? testing.error;

  function forgetResults() {
    testing.reset();
    saving.reset();
  }

  function change(changes: Partial<ConnectionForm>) {
    setForm({ ...form, ...changes });
    forgetResults();
  }

  async function showLatest() {
    const latest = await latestOf(connectionsQuery, ({ name }) => name === edited?.name);
    setSaved(latest);
    setForm(formOf(latest));
    forgetResults();
  }

  return (
    <Dialog
      title={saved ? `Edit ${saved.name}` : "Add a connection"}
      onClose={onClose}
      onSubmit={() => saving.mutate()}
      actions={
        <>
          <Button
            busy={testing.isPending}
            onClick={() => {
              forgetResults();
              testing.mutate();
            }}
          >
            Test
          </Button>
          <Spacer />
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={saving.isPending}>
            Save
          </Button>
        </>
      }
    >
      <div className={styles.fields}>
        <Field label="Name" className={styles.twoThirds}>
          <TextInput required disabled={Boolean(saved)} value={form.name} onChange={(name) => change({ name })} />
        </Field>
        <SegmentedControl
          label="Give the address as"
          className={styles.ways}
          options={WAYS}
          value={form.url === undefined ? "fields" : "url"}
          onChange={(way) => setForm(way === "url" ? withUrl(form) : withFields(form))}
        />
        {form.url === undefined ? (
          <AddressFields address={form.address} onChange={(address) => change({ address })} />
        ) : (
          <Field label="URL" hint={`It starts with one of ${schemes.join(", ")}`}>
            <TextInput
              required
              placeholder="postgresql://user@host:5432/database"
              value={form.url}
              onChange={(url) => change({ url })}
            />
          </Field>
        )}
        {takesPassword(form) && (
          <Field label="Sign in with" className={styles.half}>
            <Select
              options={PASSWORD_SOURCES}
              value={form.passwordFrom}
              onChange={(passwordFrom) => change({ passwordFrom })}
            />
          </Field>
        )}
        {takesPassword(form) && form.passwordFrom === "typed" && (
          <Field label="Password" className={styles.half}>
            <TextInput
              type="password"
              autoComplete="new-password"
              placeholder={
                saved?.password !== "saved"
                  ? ""
                  : hasMoved(form, saved)
                    ? "Needed again for a new address"
                    : "Unchanged"
              }
              value={form.password}
              onChange={(password) => change({ password })}
            />
          </Field>
        )}
        {takesPassword(form) && form.passwordFrom === "variable" && (
          <Field label="Variable's name" className={styles.half}>
            <TextInput required value={form.variable} onChange={(variable) => change({ variable })} />
          </Field>
        )}
        <Checkbox
          label="Production"
          hint="Shown in red. Every change asks first."
          className={styles.half}
          checked={form.production}
          onChange={(production) => change({ production })}
        />
        <Checkbox
          label="Locked"
          hint="Checks run, but nothing is changed."
          className={styles.half}
          checked={form.locked}
          onChange={(locked) => change({ locked })}
        />
      </div>
      {error && <SaveError error={error} reload={showLatest} />}
      {testing.data && (
        <div role="status">
          <Callout kind="success">{testWords(testing.data)}</Callout>
        </div>
      )}
    </Dialog>
  );
}
