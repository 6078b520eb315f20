import { expect, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { postgres } from "./Loadbay";

export function button(page: Page, name: string | RegExp) {
  return page.getByRole("button", { name, exact: true });
}

export function step(page: Page, name: "File" | "Map" | "Check" | "Import") {
  return page.getByRole("navigation", { name: "Steps" }).getByRole("button", { name: new RegExp(`^${name}`) });
}

export async function type(page: Page, label: string, text: string) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

/** Clicks the strip's last button, and waits for the result. */
export async function runImport(page: Page, rows: string) {
  await button(page, `Import ${rows}`).click();
  await expect(page.getByRole("heading", { name: `Imported ${rows}` })).toBeVisible();
}

/** A new database, and the means to run SQL in it through PostgreSQL's own client. */
export function newDatabase() {
  const psql = (url: string, sql: string) =>
    execFileSync("psql", ["-XAtq", url, "-c", sql], { encoding: "utf8" }).trim();
  const name = `web_${randomUUID().slice(0, 8)}`;
  psql(postgres().url, `CREATE DATABASE ${name}`);
  const url = postgres().url.replace(/postgres$/, name);
  return { url, sql: (sql: string) => psql(url, sql) };
}
