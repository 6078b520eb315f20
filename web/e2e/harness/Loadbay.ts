import { execFile, spawn, type ChildProcess } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";

export const ROOT = resolve(import.meta.dirname, "../../..");
const LAUNCHER = join(ROOT, "loadbay");

/** The PostgreSQL server of `scripts/servers start`. */
export function postgres() {
  const port = portOf("postgresql");
  return { port, url: `postgresql://admin:admin@127.0.0.1:${port}/postgres` };
}

export function portOf(server: string): string {
  return new RegExp(`${server}=(\\d+)`).exec(readFileSync(join(ROOT, ".build/servers/ports"), "utf8"))?.[1] ?? "";
}

/** The real server and command line, on a home of their own. */
export class Loadbay {
  /** The link's token, until a test with accounts puts a user's in its place. */
  token: string = randomUUID();
  readonly folder = mkdtempSync(join(tmpdir(), "loadbay-web-"));
  url = "";
  /** Whether it has been stopped, so that the page may have met a closed port. */
  wasStopped = false;
  /** The one other origin that the page may reach. */
  otherOrigin?: string;
  private server?: ChildProcess;
  private readonly env = {
    ...process.env,
    LOADBAY_HOME: join(this.folder, "home"),
    LOADBAY_TOKEN: this.token,
  };

  get link() {
    return `${this.url}/#token=${this.token}`;
  }

  /** Starts on a free port, and after that always on the same one. */
  async start() {
    const port = this.url ? new URL(this.url).port : "0";
    const server = spawn(LAUNCHER, ["serve", "--port", port], { env: this.env, stdio: ["ignore", "pipe", "pipe"] });
    this.server = server;
    this.url = await new Promise((resolve, reject) => {
      let printed = "";
      function read(chunk: Buffer) {
        printed += chunk.toString();
        const url = /(http:\/\/[^/\s]+)\/#token=/.exec(printed)?.[1];
        if (url) resolve(url);
      }
      server.stdout.on("data", read);
      server.stderr.on("data", read);
      server.on("exit", () => reject(new Error(`The server did not start:\n${printed}`)));
    });
  }

  async stop() {
    this.wasStopped = true;
    if (this.server?.kill()) await once(this.server, "exit");
  }

  async restart() {
    await this.stop();
    await this.start();
  }

  /** Starts again, with the variables that point it to a service at this origin. */
  async useOther(origin: string, variables: Record<string, string>) {
    this.otherOrigin = origin;
    Object.assign(this.env, variables);
    await this.restart();
  }

  /** Starts again, with its files in the S3 store of `scripts/servers start`. */
  async useBucket() {
    const port = /s3=(\d+)/.exec(readFileSync(join(ROOT, ".build/servers/ports"), "utf8"))?.[1] ?? "";
    const origin = `http://127.0.0.1:${port}`;
    await this.useOther(origin, {
      LOADBAY_STORAGE: `s3://files/${randomUUID()}`,
      LOADBAY_S3_ENDPOINT: origin,
      LOADBAY_S3_REGION: "us-east-1",
      LOADBAY_S3_ACCESS_KEY_ID: "admin",
      LOADBAY_S3_SECRET_ACCESS_KEY: "s3cr3t-of-admin",
    });
  }

  /** Takes away all that a test has added, but for its history. */
  async clear() {
    const list = async <T>(path: string) => (await this.api<{ items: T[] }>("GET", path)).items;
    for (const { id } of await list<{ id: string }>("/api/drafts")) await this.api("DELETE", `/api/drafts/${id}`);
    for (const { table } of await list<{ table: string }>("/api/tables"))
      await this.api("DELETE", `/api/table?yes=true&table=${encodeURIComponent(table)}`);
    for (const { name } of await list<{ name: string }>("/api/connections")) {
      if (name !== "warehouse") await this.api("DELETE", `/api/connections/${name}`);
    }
    this.wasStopped = false;
  }

  async dispose() {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** Calls the API and gives its JSON. A refusal throws. */
  async api<T = unknown>(method: string, path: string, body?: object): Promise<T> {
    const isJson = body !== undefined && !(body instanceof FormData);
    const response = await fetch(this.url + path, {
      method,
      headers: { Authorization: `Bearer ${this.token}`, ...(isJson && { "Content-Type": "application/json" }) },
      body: isJson ? JSON.stringify(body) : body,
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}: ${text}`);
    return (text ? JSON.parse(text) : undefined) as T;
  }

  /** Imports a file in one request, and gives the import's id. */
  async import(name: string, content: string | Buffer, options: Record<string, string> = {}): Promise<string> {
    const form = new FormData();
    for (const [option, value] of Object.entries(options)) form.append(option, value);
    form.append("file", new Blob([Buffer.from(content)]), name);
    return (await this.api<{ id: string }>("POST", "/api/imports?wait=true", form)).id;
  }

  /** Runs a command and gives what it printed. A failure throws. */
  cli(...words: string[]): Promise<string> {
    return this.cliWithInput("", ...words);
  }

  async cliWithInput(input: string, ...words: string[]): Promise<string> {
    const running = promisify(execFile)(LAUNCHER, words, { env: this.env, cwd: this.folder, maxBuffer: 1 << 28 });
    running.child.stdin?.end(input);
    return (await running).stdout;
  }

  /** Writes a file for the test, and gives its path. */
  file(name: string, content: string | Buffer): string {
    const path = join(this.folder, name);
    writeFileSync(path, content);
    return path;
  }
}
