import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { Loadbay } from "./Loadbay";

export { expect };
export { scan } from "./scan";
export { postgres, ROOT, type Loadbay } from "./Loadbay";

/** Chromium logs every refusal of the API as an error. */
const REFUSAL = /^Failed to load resource: the server responded with a status of (4|502|503)/;
const NO_ANSWER = /^Failed to load resource: net::/;

/** For a test that needs an empty history, or that adds accounts or a bucket. */
export const OWN_SERVER = { tag: "@own-server" };

/**
 * A test opens `loadbay.link` itself. Its server has no tables, tabs or connections, but is shared with the worker's other
 * tests unless it asks for its own. It fails on an error in the console (where breaches of the content security policy go
 * too) and on a request to another origin.
 */
export const test = base.extend<{ loadbay: Loadbay }, { idleServers: Loadbay[] }>({
  idleServers: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const idle: Loadbay[] = [];
      await use(idle);
      for (const server of idle) await server.dispose();
    },
    { scope: "worker" },
  ],
  loadbay: async ({ context, idleServers }, use, { tags }) => {
    const isShared = !tags.includes(OWN_SERVER.tag);
    const loadbay = (isShared ? idleServers.pop() : undefined) ?? new Loadbay();
    const faults: string[] = [];
    context.on("weberror", (failure) => faults.push(String(failure.error().stack)));
    context.on("console", (message) => {
      const [text, { url }] = [message.text(), message.location()];
      const expected = (REFUSAL.test(text) && url.includes("/api/")) || (NO_ANSWER.test(text) && loadbay.wasStopped);
      if (message.type() === "error" && !expected) faults.push(`${text} (${url})`);
    });
    context.on("request", (request) => {
      if (![loadbay.url, loadbay.otherOrigin].includes(new URL(request.url()).origin))
        faults.push(`A request to ${request.url()}`);
    });
    try {
      if (!loadbay.url) await loadbay.start();
      await use(loadbay);
      expect(faults).toEqual([]);
      if (isShared && test.info().status === "passed") {
        await context.close();
        await loadbay.clear();
        idleServers.push(loadbay);
      }
    } finally {
      if (!idleServers.includes(loadbay)) await loadbay.dispose();
    }
  },
});

/** Holds files over an element, and gives the function that lets them go. */
export async function holdFiles(target: Locator, files: Record<string, string | Buffer>) {
  const encoded = Object.entries(files).map(([name, bytes]) => ({
    name,
    base64: Buffer.from(bytes).toString("base64"),
  }));
  const dataTransfer = await target.page().evaluateHandle((given) => {
    const transfer = new DataTransfer();
    for (const { name, base64 } of given) {
      transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
    }
    return transfer;
  }, encoded);
  await target.dispatchEvent("dragover", { dataTransfer });
  return () => target.dispatchEvent("drop", { dataTransfer });
}

export async function dropFiles(target: Locator, files: Record<string, string | Buffer>) {
  const drop = await holdFiles(target, files);
  await drop();
}

/** Clicks something that starts a download, and gives the file. */
export async function downloadFrom(control: Locator) {
  const [download] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

/** A grid's cell. Rows and columns are counted from 0. */
export function cell(within: Page | Locator, row: number, column: number): Locator {
  return within.locator(`[role=grid] [data-row="${row}"] [data-column="${column}"]`);
}
