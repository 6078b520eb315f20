import { useQuery } from "@tanstack/react-query";
import { Copy, Plus, Trash2, Users } from "lucide-react";
import { useState } from "react";
import { allPages, api, data } from "../api";
import { setToken } from "../api/session";
import { Button, Callout, copyText, Field, TextInput, toast } from "../ui";
import { dateTime } from "../ui/format";
import { NameField, NewPassword, openForm, removeAfterAsking } from "./forms";
import { Listing, Panel } from "./Listing";
import { enter, useMe } from "./me";

function changePassword() {
  openForm({
    title: "Change your password",
    action: "Change",
    initial: { current: "", password: "" },
    fields: (values, change) => (
      <>
        <Field label="Current password">
          <TextInput
            type="password"
            autoFocus
            required
            autoComplete="current-password"
            value={values.current}
            onChange={(current) => change({ current })}
          />
        </Field>
        <NewPassword value={values.password} onChange={(password) => change({ password })} />
      </>
    ),
    async save(body) {
      setToken((await data(api.PUT("/api/me/password", { body }))).token);
      toast("Changed. You are signed out everywhere else.");
    },
  });
}

export function AccountPage() {
  const { name, hasPassword } = useMe();
  const [fresh, setFresh] = useState<string>();
  const tokens = useQuery({
    queryKey: ["stored", "tokens"],
    queryFn: () => allPages((query) => data(api.GET("/api/tokens", { params: { query } }))),
  });
  const addToken = () =>
    openForm({
      title: "Make an API token",
      action: "Make",
      initial: { label: "" },
      fields: (values, change) => (
        <NameField
          value={values.label}
          onChange={(label) => change({ label })}
          hint="What it is for, such as nightly export."
        />
      ),
      save: async (body) => setFresh((await data(api.POST("/api/tokens", { body }))).token),
    });
  return (
    <>
      <Panel
        title="Your account"
        about={`You are signed in as ${name}.`}
        action={hasPassword && <Button onClick={changePassword}>Change password…</Button>}
      />
      <Panel
        title="API tokens"
        about="A program that has one may do whatever you may."
        action={
          <Button icon={Plus} onClick={addToken}>
            Make a token
          </Button>
        }
      >
        {fresh && (
          <Callout
            kind="success"
            title="Copy it now. It is not shown again."
            actions={
              <Button icon={Copy} onClick={() => copyText(fresh)}>
                Copy
              </Button>
            }
          >
            <code>{fresh}</code>
          </Callout>
        )}
        <Listing
          list={tokens}
          empty="You have no tokens."
          nameOf={({ label }) => label}
          columns={{ Made: ({ createdAt }) => dateTime(createdAt) }}
          menu={({ id, label }) => [
            {
              label: "Revoke…",
              icon: Trash2,
              danger: true,
              onSelect: () =>
                removeAfterAsking(
                  label,
                  "Programs that use it stop working at once.",
                  () => api.DELETE("/api/tokens/{id}", { params: { path: { id } } }),
                  "Revoke",
                ),
            },
          ]}
        />
      </Panel>
    </>
  );
}

/** What one person sees in place of accounts. */
export function SetUpPage() {
  const setUp = () =>
    openForm({
      title: "Create the first admin",
      action: "Turn accounts on",
      initial: { name: "", password: "" },
      fields: (values, change) => (
        <>
          <NameField value={values.name} onChange={(name) => change({ name })} />
          <NewPassword value={values.password} onChange={(password) => change({ password })} />
          <p className="muted">
            From then on everyone signs in, and the printed link and its token no longer let anyone in.
          </p>
        </>
      ),
      save: async (body) => enter(await data(api.POST("/api/setup", { body })), "/settings?view=people"),
    });
  return (
    <Panel
      title="Share with a team"
      about="This Loadbay is yours alone. With accounts, others can sign in and use the folders that you share with them."
      action={
        <Button icon={Users} onClick={setUp}>
          Set up accounts…
        </Button>
      }
    />
  );
}
