import { Lock, LockOpen, Pencil, PlugZap, Trash2 } from "lucide-react";
import { api, data, refreshStored } from "../api";
import { me } from "../team/me";
import { confirm, openDialog, toast, toastError, type MenuAction } from "../ui";
import { ConnectionDialog } from "./ConnectionDialog";
import { testWords } from "./connectionForm";
import { WAREHOUSE, type Connection } from "./useConnections";

export function addConnection() {
  openDialog((close) => <ConnectionDialog onClose={close} />);
}

/** What can be done to a saved connection. The warehouse is not one. */
export function connectionActions(connection: Connection): MenuAction[] {
  const { name, locked, version } = connection;
  if (name === WAREHOUSE || !me.get().admin) return [];
  const params = { path: { name }, query: { version } };

  async function test() {
    toast(testWords(await data(api.POST("/api/connections/{name}/test", { params: { path: { name } } }))));
  }

  async function toggleLock() {
    await api.PUT("/api/connections/{name}/lock", { params, body: { locked: !locked } });
    await refreshStored();
  }

  async function remove() {
    const body = "Loadbay forgets this connection and its password. The database and its history stay as they are.";
    if (!(await confirm({ title: `Remove ${name}?`, body, action: "Remove", danger: true }))) return;
    await api.DELETE("/api/connections/{name}", { params });
    await refreshStored();
  }

  return [
    {
      label: "Edit…",
      icon: Pencil,
      onSelect: () => openDialog((close) => <ConnectionDialog edited={connection} onClose={close} />),
    },
    { label: "Test", icon: PlugZap, onSelect: () => void test().catch(toastError) },
    {
      label: locked ? "Unlock" : "Lock",
      icon: locked ? LockOpen : Lock,
      onSelect: () => void toggleLock().catch(toastError),
    },
    { label: "Remove…", icon: Trash2, danger: true, onSelect: () => void remove().catch(toastError) },
  ];
}
