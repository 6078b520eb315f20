import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, OWN_SERVER, scan, test } from "./harness";
import { button, runImport, step } from "./harness/wizard";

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

test(
  "a file that was refused for its repeated rows asks when it is opened again",
  OWN_SERVER,
  async ({ page, loadbay }) => {
    mkdirSync(join(loadbay.folder, "drop"));
    loadbay.file("drop/log.csv", "n\n1\n2\n");
    await loadbay.cli("inbox", "add", "logs", join(loadbay.folder, "drop"), "--table", "log", "--quiet", "0s");
    await loadbay.cli("inbox", "run", "logs");
    loadbay.file("drop/log.csv", "n\n2\n3\n4\n");
    // The server may take the file first, and then the command has nothing to refuse.
    await loadbay.cli("inbox", "run", "logs").catch(() => "");

    await page.goto(`${loadbay.url}/history#token=${loadbay.token}`);
    await page.getByRole("gridcell", { name: "log.csv" }).first().click();
    await page.getByRole("main").getByRole("button", { name: /^More/ }).click();
    await page.getByRole("menuitem", { name: "Open this file again" }).click();
    await expect(page).toHaveTitle(/log\.csv → log/);
    await step(page, "Check").click();
    await expect(page.getByText(/repeats rows .* such as line 2/)).toBeVisible();
    await expect(button(page, /^Import\b/).last()).toBeDisabled();
    await button(page, "Load all its rows anyway").click();
    await runImport(page, "3 rows");
  },
);
