import { server } from "../api";

/** A connection's URL, as the form's fields. For a file or a REST catalog, `database` is its path. */
export interface Address {
  /** The scheme of one of the server's destinations. */
  kind: string;
  host: string;
  port: string;
  user: string;
  database: string;
  /** What follows the `?`, by name. */
  settings: Record<string, string>;
}

export const BLANK_ADDRESS: Address = { kind: "postgresql", host: "", port: "", user: "", database: "", settings: {} };

const FILE_URL = /^([\w+]+):(.*)$/;
const SERVER_URL = /^([\w+]+):\/\/(?:([^:@]*)(?::(.*))?@)?(\[.*]|[^:/?]*)(?::(\d*))?\/?([^?]*)\??(.*)$/;

function destinationOf(kind: string) {
  return server.get().destinations.find(({ scheme }) => scheme === kind);
}

/** Empty for a file or a folder. */
export function usualPort(kind: string): string {
  return String(destinationOf(kind)?.port ?? "");
}

export function isFile(kind: string): boolean {
  return destinationOf(kind) !== undefined && usualPort(kind) === "";
}

export function isCatalog(kind: string): boolean {
  return kind.startsWith("iceberg+");
}

export function urlOf({ kind, host, port, user, database, settings }: Address): string {
  if (isFile(kind)) return `${kind}:${database}`;
  const query = Object.entries(settings)
    .filter(([, value]) => value !== "")
    .map(([name, value]) => `${name}=${encodeURIComponent(value).replaceAll("%2F", "/")}`)
    .join("&");
  const place = `${host.trim().replace(/^[\da-f]*:[\da-f:]+$/i, "[$&]")}:${port.trim() || usualPort(kind)}`;
  const path = isCatalog(kind) ? encodeURI(database.replace(/^\//, "")) : encodeURIComponent(database);
  return `${kind}://${user && `${encodeURIComponent(user)}@`}${place}/${path}${query && `?${query}`}`;
}

/** Gives nothing for what is not a connection's URL. */
export function parseUrl(url: string): { address: Address; password?: string } | undefined {
  const [, fileKind = "", path = ""] = FILE_URL.exec(url.trim()) ?? [];
  if (isFile(fileKind)) return { address: { ...BLANK_ADDRESS, kind: fileKind, database: path } };
  const [, scheme = "", user = "", password, host = "", port = "", database = "", query] =
    SERVER_URL.exec(url.trim()) ?? [];

  const kind = scheme.replace(/^postgres$/, "postgresql");
  if (!destinationOf(kind)) return undefined;
  const settings = Object.fromEntries(new URLSearchParams(query?.replaceAll("+", "%2B")));
  return {
    address: { kind, host, port, user: decoded(user), database: decoded(database), settings },
    password: password && decoded(password),
  };
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
