export const DATABASES = {
  postgresql: { label: "PostgreSQL", port: "5432" },
  mysql: { label: "MySQL", port: "3306" },
  mariadb: { label: "MariaDB", port: "3306" },
  sqlite: { label: "SQLite file", port: "" },
  duckdb: { label: "DuckDB file", port: "" },
  iceberg: { label: "Iceberg folder", port: "" },
  "iceberg+https": { label: "Iceberg REST catalog", port: "443" },
  "iceberg+http": { label: "Iceberg REST catalog, unencrypted", port: "80" },
};

export type DatabaseKind = keyof typeof DATABASES;

/** A connection's URL, as the form's fields. For a file or a REST catalog, `database` is its path. */
export interface Address {
  kind: DatabaseKind;
  host: string;
  port: string;
  user: string;
  database: string;
  /** What follows the `?`, by name. */
  settings: Record<string, string>;
}

export const BLANK_ADDRESS: Address = { kind: "postgresql", host: "", port: "", user: "", database: "", settings: {} };

const FILE_URL = /^(sqlite|duckdb|iceberg):(.*)$/;
const SERVER_URL =
  /^(postgres(?:ql)?|mysql|mariadb|iceberg\+https?):\/\/(?:([^:@]*)(?::(.*))?@)?(\[.*]|[^:/?]*)(?::(\d*))?\/?([^?]*)\??(.*)$/;

export function isFile(kind: DatabaseKind): boolean {
  return DATABASES[kind].port === "";
}

export function isCatalog(kind: DatabaseKind): boolean {
  return kind.startsWith("iceberg+");
}

export function urlOf({ kind, host, port, user, database, settings }: Address): string {
  if (isFile(kind)) return `${kind}:${database}`;
  const query = Object.entries(settings)
    .filter(([, value]) => value !== "")
    .map(([name, value]) => `${name}=${encodeURIComponent(value).replaceAll("%2F", "/")}`)
    .join("&");
  const server = `${host.trim().replace(/^[\da-f]*:[\da-f:]+$/i, "[$&]")}:${port.trim() || DATABASES[kind].port}`;
  const path = isCatalog(kind) ? encodeURI(database.replace(/^\//, "")) : encodeURIComponent(database);
  return `${kind}://${user && `${encodeURIComponent(user)}@`}${server}/${path}${query && `?${query}`}`;
}

/** Gives nothing for what is not a connection's URL. */
export function parseUrl(url: string): { address: Address; password?: string } | undefined {
  const [, fileKind, path = ""] = FILE_URL.exec(url.trim()) ?? [];
  if (fileKind) return { address: { ...BLANK_ADDRESS, kind: fileKind as DatabaseKind, database: path } };
  const [, scheme, user = "", password, host = "", port = "", database = "", query] = SERVER_URL.exec(url.trim()) ?? [];
  if (!scheme) return undefined;
  const kind = scheme.replace(/^postgres$/, "postgresql") as DatabaseKind;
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
