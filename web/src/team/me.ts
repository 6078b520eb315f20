import { api, data, server, type Schemas } from "../api";
import { setToken } from "../api/session";
import { createSavedStore, createStore, useStore } from "../ui/store";

/** Who is here. It is known before anything is drawn, and a sign-in loads the page again. */
export const me = createStore<Schemas["Me"]>({
  name: "",
  admin: false,
  mayUpload: false,
  team: false,
  hasPassword: false,
});

const lastUser = createSavedStore("user", "");

export function useMe(): Schemas["Me"] {
  return useStore(me);
}

export async function learnWhoIsHere() {
  const [who, served] = await Promise.all([data(api.GET("/api/me")), data(api.GET("/api/server"))]);
  me.set(who);
  server.set(served);
}

/** Tabs and queries are one person's, and must not greet the next. */
function forgetWork() {
  for (const key of Object.keys(localStorage)) if (key !== "loadbay.theme") localStorage.removeItem(key);
}

export async function enter({ token }: Schemas["IssuedToken"], address = "/") {
  setToken(token);
  await learnWhoIsHere();
  const isSame = lastUser.get() === me.get().name || lastUser.get() === "";
  if (!isSame) forgetWork();
  setToken(token);
  lastUser.set(me.get().name);
  location.replace(isSame ? address : "/");
}

export async function signOut() {
  await api.DELETE("/api/sign-in");
  forgetWork();
  location.replace("/");
}
