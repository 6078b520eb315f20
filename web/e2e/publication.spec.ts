import type { Page } from "@playwright/test";
import { expect, test, type Loadbay } from "./harness";
import { pickFromTree } from "./harness/samples";
import { button, newDatabase, runImport, step } from "./harness/wizard";

/** Saves a connection to a database that publishes all of its tables, and gives the means to run SQL there. */
async function publishing(loadbay: Loadbay, name: string) {
  const { url, sql } = newDatabase();
  sql(`CREATE TABLE stock (id integer PRIMARY KEY, item text); INSERT INTO stock VALUES (1, 'nut');
    SET client_min_messages = error; CREATE PUBLICATION p FOR ALL TABLES`);
  await loadbay.api("POST", "/api/connections", { name, url });
  return sql;
}

async function chooseFile(page: Page, path: string) {
  const chooser = page.waitForEvent("filechooser");
  await pickFromTree(page, "stock", "Import a file into it…");
  await (await chooser).setFiles(path);
}

async function agreeToNoLedger(page: Page) {
  await expect(page.getByText("The publication p would send Loadbay's ledger")).toBeVisible();
  await expect(button(page, "Import")).toBeDisabled();
  await button(page, "Load without a ledger").click();
}

test("an append and a replace go on without a ledger once the user agrees", async ({ page, loadbay }) => {
  const sql = await publishing(loadbay, "shop");
  const items = () => sql("SELECT string_agg(item, ' ' ORDER BY id) FROM stock");
  await page.goto(loadbay.link);
  await page.getByRole("treeitem", { name: /^shop/ }).click();

  await chooseFile(page, loadbay.file("more.csv", "id,item\n2,bolt\n"));
  await agreeToNoLedger(page);
  await runImport(page, "1 row");
  await expect(page.getByText("This import cannot be undone")).toBeVisible();
  expect(items()).toBe("nut bolt");

  await chooseFile(page, loadbay.file("all.csv", "id,item\n3,rivet\n4,screw\n"));
  await step(page, "Map").click();
  await page.getByLabel("Mode").selectOption("replace");
  await agreeToNoLedger(page);
  await button(page, "Import 2 rows").click();
  await expect(page.getByRole("dialog")).toContainText("This replaces 2 rows of public.stock with 2 from all.csv.");
  await expect(page.getByRole("dialog")).toContainText("It cannot be undone");
  await button(page, "Replace rows").click();
  await expect(page.getByRole("heading", { name: "Imported 2 rows" })).toBeVisible();
  expect(items()).toBe("rivet screw");
  expect(sql("SELECT string_agg(tablename, ' ') FROM pg_publication_tables")).toBe("stock");
});

test("going without a ledger is asked again for another database", async ({ page, loadbay }) => {
  await publishing(loadbay, "shop");
  await publishing(loadbay, "store");
  await page.goto(loadbay.link);
  await page.getByRole("treeitem", { name: /^shop/ }).click();
  await chooseFile(page, loadbay.file("stock.csv", "id,item\n2,bolt\n"));
  await agreeToNoLedger(page);
  await expect(button(page, "Import 1 row")).toBeEnabled();

  await step(page, "Map").click();
  await page.getByLabel("Connection", { exact: true }).selectOption("store");
  await agreeToNoLedger(page);
  await runImport(page, "1 row");
});
