import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, OWN_SERVER, scan, test } from "./harness";
import { button } from "./harness/wizard";

test("an admin adds an inbox, runs it, opens a refused file, and removes it", OWN_SERVER, async ({ page, loadbay }) => {
  const drop = (name: string, text: string) => loadbay.file(`drop/${name}`, text);
  mkdirSync(join(loadbay.folder, "drop"));
  drop("march.csv", "day,sum\n2026-03-01,1\n");
  await page.goto(`${loadbay.url}/settings?view=inboxes#token=${loadbay.token}`);
  await button(page, "Add an inbox").click();
  await page.getByLabel("Name").fill("sales");
  await page.getByLabel("Table", { exact: true }).fill("sales");
  await page.getByLabel("Folder", { exact: true }).fill("sftp://");
  await scan(page, "inbox-form");
  await page.getByLabel("Folder", { exact: true }).fill(join(loadbay.folder, "home"));
  await button(page, "Add").click();
  await expect(page.getByText("cannot watch Loadbay's own home")).toBeVisible();
  await page.getByLabel("Folder", { exact: true }).fill(join(loadbay.folder, "drop"));
  await page.getByLabel("Quiet time").fill("0s");
  await button(page, "Add").click();
  const runNow = async () => {
    await page.getByRole("table").getByLabel("More for sales").click();
    await page.getByRole("menuitem", { name: "Run now" }).click();
  };
  await expect(page.getByText("1 imported")).toBeVisible();

  drop("april.csv", "day,sum\nsoon,2\n");
  await runNow();
  await expect(page.getByText("1 refused")).toBeVisible();
  await scan(page, "inboxes");
  await page.getByRole("table").getByLabel("More for sales").click();
  await page.getByRole("menuitem", { name: "Remove" }).click();
  await button(page, "Remove").click();
  await expect(page.getByText("There are no inboxes.")).toBeVisible();

  await page.goto(`${loadbay.url}/history`);
  await page.getByRole("gridcell", { name: "april.csv" }).click();
  await expect(page.getByText("inbox sales").first()).toBeVisible();
  await page.getByRole("main").getByRole("button", { name: /^More/ }).click();
  await page.getByRole("menuitem", { name: "Open this file again" }).click();
  await expect(page).toHaveTitle(/april\.csv → sales/);
});
