import { queryOptions, useQuery } from "@tanstack/react-query";
import { Ban, KeyRound, LogOut, Pencil, Plus, Shield, Trash2 } from "lucide-react";
import { allPages, api, data, latestOf, type Schemas } from "../api";
import { Badge, Button, Checkbox, type MenuItem } from "../ui";
import { apply, NameField, NewPassword, openForm, Picks, removeAfterAsking } from "./forms";
import { Listing, Panel } from "./Listing";

type User = Schemas["Account"];
type Group = Schemas["Group"];

const groupsQuery = queryOptions({
  queryKey: ["stored", "groups"],
  queryFn: () => allPages((query) => data(api.GET("/api/groups", { params: { query } }))),
});

function addUser() {
  openForm({
    title: "Add a user",
    action: "Add",
    initial: { name: "", password: "", admin: false },
    fields: (values, change) => (
      <>
        <NameField
          value={values.name}
          onChange={(name) => change({ name })}
          hint="For single sign-on, their e-mail address."
        />
        <NewPassword
          value={values.password}
          onChange={(password) => change({ password })}
          optional="Leave it empty for single sign-on."
        />
        <Checkbox
          label="Admin"
          hint="Manages users, connections and limits, and sees every table."
          checked={values.admin}
          onChange={(admin) => change({ admin })}
        />
      </>
    ),
    save: (user) => api.POST("/api/users", { body: { ...user, password: user.password || undefined } }),
  });
}

function userMenu({ id, name, admin, disabled, version }: User): MenuItem[] {
  const path = { id };
  const params = { path, query: { version } };
  const update = (body: Schemas["UserChange"]) => api.PUT("/api/users/{id}", { params, body });
  const setPassword = () =>
    openForm({
      title: `A new password for ${name}`,
      action: "Save",
      initial: { password: "" },
      fields: (values, change) => <NewPassword value={values.password} onChange={(password) => change({ password })} />,
      // A password takes the place of nothing that the page shows, so it needs no version.
      save: (body) => api.PUT("/api/users/{id}", { params: { path }, body }),
    });
  const revoke = () => api.DELETE("/api/users/{id}/tokens", { params: { path } });
  const remove = () => api.DELETE("/api/users/{id}", { params });
  return [
    {
      label: admin ? "Make an ordinary user" : "Make an admin",
      icon: Shield,
      onSelect: () => apply(update({ admin: !admin })),
    },
    { label: "Set a password…", icon: KeyRound, onSelect: setPassword },
    {
      label: "Sign out everywhere…",
      icon: LogOut,
      onSelect: () => removeAfterAsking(name, "Their API tokens are revoked too.", revoke, "Sign out"),
    },
    { label: disabled ? "Enable" : "Disable", icon: Ban, onSelect: () => apply(update({ disabled: !disabled })) },
    "separator",
    {
      label: "Remove…",
      icon: Trash2,
      danger: true,
      onSelect: () => removeAfterAsking(name, "Their tables stay, and the history goes on naming them.", remove),
    },
  ];
}

function editGroup(users: User[], group?: Group) {
  openForm<Schemas["GroupRequest"] & { version?: string }>({
    title: group ? `Change ${group.name}` : "Add a group",
    action: "Save",
    initial: group ?? { name: "", members: [] },
    reload: group && (() => latestOf(groupsQuery, ({ id }) => id === group.id)),
    fields: (values, change) => (
      <>
        <NameField value={values.name} onChange={(name) => change({ name })} />
        <Picks
          legend="Members"
          options={users.map(({ id, name }) => ({ value: id, label: name }))}
          value={values.members}
          onChange={(members) => change({ members })}
        />
      </>
    ),
    save({ name, members, version }) {
      const body = { name, members };
      return group
        ? api.PUT("/api/groups/{id}", { params: { path: { id: group.id }, query: { version } }, body })
        : api.POST("/api/groups", { body });
    },
  });
}

export function PeoplePage() {
  const users = useQuery({
    queryKey: ["stored", "users"],
    queryFn: () => allPages((query) => data(api.GET("/api/users", { params: { query } }))),
  });
  const groups = useQuery(groupsQuery);
  const everyone = users.data ?? [];
  const removeGroup = ({ id, name, version }: Group) =>
    removeAfterAsking(name, "Its members lose what was shared with the group.", () =>
      api.DELETE("/api/groups/{id}", { params: { path: { id }, query: { version } } }),
    );
  return (
    <>
      <Panel
        title="Users"
        about="A new user sees nothing until a folder is shared with them."
        action={
          <Button variant="primary" icon={Plus} onClick={addUser}>
            Add a user
          </Button>
        }
      >
        <Listing
          list={users}
          empty="There are no users."
          nameOf={({ name }) => name}
          columns={{
            Role: ({ admin, disabled }) =>
              disabled ? <Badge tone="warning">Disabled</Badge> : admin ? <Badge tone="accent">Admin</Badge> : "User",
            "Signs in with": ({ hasPassword, usesOidc }) =>
              hasPassword ? "A password" : usesOidc ? "Single sign-on" : "Single sign-on, not yet used",
          }}
          menu={userMenu}
        />
      </Panel>
      <Panel
        title="Groups"
        about="Share a folder with a group, and its members come and go."
        action={
          <Button icon={Plus} onClick={() => editGroup(everyone)}>
            Add a group
          </Button>
        }
      >
        <Listing
          list={groups}
          empty="There are no groups yet."
          nameOf={({ name }) => name}
          columns={{
            Members: ({ members }) =>
              everyone
                .filter(({ id }) => members.includes(id))
                .map(({ name }) => name)
                .join(", "),
          }}
          menu={(group) => [
            { label: "Change…", icon: Pencil, onSelect: () => editGroup(everyone, group) },
            { label: "Remove…", icon: Trash2, danger: true, onSelect: () => removeGroup(group) },
          ]}
        />
      </Panel>
    </>
  );
}
