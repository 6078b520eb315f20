import type { Schemas } from "../api";
import { BLANK_ADDRESS, isFile, parseUrl, urlOf, type Address } from "./address";
import type { Connection } from "./useConnections";

export interface ConnectionForm {
  name: string;
  address: Address;
  /** Set while the user gives a URL in place of the fields. */
  url?: string;
  passwordFrom: "typed" | "variable";
  password: string;
  variable: string;
  production: boolean;
  locked: boolean;
}

export function formOf(saved?: Connection): ConnectionForm {
  const variable = saved?.password.startsWith("$") ? saved.password.slice(1) : "";
  return {
    name: saved?.name ?? "",
    address: parseUrl(saved?.url ?? "")?.address ?? BLANK_ADDRESS,
    passwordFrom: variable ? "variable" : "typed",
    password: "",
    variable,
    production: saved?.production ?? false,
    locked: saved?.locked ?? false,
  };
}

export function withUrl(form: ConnectionForm): ConnectionForm {
  return { ...form, url: form.address.host || form.address.database ? urlOf(form.address) : "" };
}

export function withFields({ url = "", ...form }: ConnectionForm): ConnectionForm {
  const { address = form.address, password = form.password } = parseUrl(url) ?? {};
  return { ...form, address, password };
}

export function takesPassword(form: ConnectionForm): boolean {
  return !isFile(withFields(form).address.kind);
}

/** The server keeps a saved password only for the address that it was saved for. */
export function hasMoved(form: ConnectionForm, saved: Connection): boolean {
  return urlOf(withFields(form).address) !== urlOf(formOf(saved).address);
}

export function requestOf(form: ConnectionForm): Schemas["ConnectionRequest"] {
  const from = takesPassword(form) && form.passwordFrom;
  return {
    name: form.name.trim(),
    url: form.url?.trim() ?? urlOf(form.address),
    password: (from === "typed" && form.password) || undefined,
    passwordVariable: (from === "variable" && form.variable.trim().replace(/^\$/, "")) || undefined,
    production: form.production,
    locked: form.locked,
  };
}

export function testWords({ server, exists }: Schemas["Tested"]): string {
  return exists ? `Connected to ${server}.` : "There is no such file yet. The first import creates it.";
}
