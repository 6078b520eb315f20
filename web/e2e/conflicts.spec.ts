import type { Page } from "@playwright/test";
import { cell, dropFiles, expect, OWN_SERVER, scan, test } from "./harness";
import { ORDERS, treeItem } from "./harness/samples";
import { add, addAdmin, openSettings, share, signIn } from "./harness/team";
import { button, runImport, step, type } from "./harness/wizard";

async function pick(page: Page, menu: string, item: string) {
  await button(page, menu).click();
  await page.getByRole("menuitem", { name: item }).click();
}

/** Submits the open dialog, which must be refused, and has it read the latest values. */
async function meetConflict(page: Page, action = "Save") {
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("button", { name: action, exact: true }).click();
  await expect(dialog.getByRole("alert")).toContainText("changed meanwhile");
  await button(page, "Show the latest").click();
  await expect(dialog.getByRole("alert")).toHaveCount(0);
}

async function submit(page: Page, action = "Save") {
  await page.getByRole("dialog").getByRole("button", { name: action, exact: true }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

async function dismiss(page: Page, words: string) {
  const toasts = page.getByRole("region", { name: "Notifications" });
  await toasts.locator("div", { hasText: words }).getByRole("button", { name: "Dismiss" }).click();
}

test("an older page of a flow overwrites nothing", OWN_SERVER, async ({ page, loadbay }) => {
  await addAdmin(loadbay);
  const shared = await add(loadbay, "folders", { name: "Sales", connections: [] });
  const hr = await add(loadbay, "folders", { name: "HR", connections: [] });
  const id = await add(loadbay, "flows", {
    name: "Pay",
    folder: shared,
    sql: "select 1 as n",
    options: { table: "pay" },
  });
  const stored = () => loadbay.api<object>("GET", `/api/flows/${id}`);
  const colleague = (name: string, folder: string, sql?: string) =>
    loadbay.api("PUT", `/api/flows/${id}`, { name, folder, sql });
  const editor = page.getByRole("textbox", { name: "SQL query" });
  await page.goto(`${loadbay.url}/flows/${id}`);
  await signIn(page, "root");
  await expect(editor).toBeFocused();

  await pick(page, "More for this flow", "Rename or move…");
  await page.getByLabel("Name").fill("Wages");
  await colleague("Pay", shared, "select 2 as n");
  await meetConflict(page);
  await page.getByLabel("Name").fill("Wages");
  await submit(page);
  expect(await stored()).toMatchObject({ name: "Wages", sql: "select 2 as n" });

  await editor.fill("select 3 as n ");
  await colleague("Wages", hr, "select 4 as n");
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText(/select 4 as n.*HR/);
  await scan(page, "flow-conflict");
  await page.reload();
  await expect(button(page, "Save and run")).toBeDisabled();
  await expect(editor).toHaveText("select 3 as n");
  await button(page, "Keep my changes").click();
  // One's own change is no conflict.
  await pick(page, "More for this flow", "Rename or move…");
  await page.getByLabel("Name").fill("Pay");
  await submit(page);
  await button(page, "Save and run").click();
  await expect(page.getByText("Published 1 row")).toBeVisible();
  expect(await stored()).toMatchObject({ name: "Pay", folder: hr, sql: "select 3 as n" });

  await button(page, "Run").click();
  await expect(button(page, "Replace them")).toBeVisible();
  await colleague("Pay", hr, "select 5 as n");
  await button(page, "Replace them").click();
  await dismiss(page, "The flow Pay has been changed meanwhile");
  await expect(editor).toHaveText("select 5 as n");
  expect(await loadbay.api("GET", "/api/table/rows?table=pay")).toMatchObject({
    rows: [expect.arrayContaining(["3"])],
  });

  const source = page.getByRole("group", { name: "Source rates" });
  await dropFiles(page.getByRole("main"), { "rates.csv": "a\n1\n" });
  await expect(source).toContainText("1 row");
  await loadbay.api("PUT", `/api/flows/${id}/sources/rates`, { options: { type: "a=text" } });
  await dropFiles(source, { "mine.csv": "a\n2\n" });
  await dismiss(page, "The source rates has been changed meanwhile");
  expect(await stored()).toMatchObject({ sources: [{ file: { name: "rates.csv" } }] });
});

test("an older page of the settings overwrites nothing", OWN_SERVER, async ({ page, loadbay }) => {
  await addAdmin(loadbay);
  const ann = await add(loadbay, "users", { name: "ann" });
  const bo = await add(loadbay, "users", { name: "bo" });
  const group = await add(loadbay, "groups", { name: "Staff", members: [ann] });
  const sales = await add(loadbay, "folders", { name: "Sales", connections: ["warehouse"] });
  const shop = { name: "shop", url: `sqlite:${loadbay.folder}/shop.db` };
  await add(loadbay, "connections", shop);
  await share(loadbay, sales, { [ann]: "edit" });
  await loadbay.import("orders.csv", ORDERS);
  await page.goto(loadbay.url);
  await signIn(page, "root");

  await openSettings(page, "Folders");
  await button(page, "Share Sales").click();
  await page.getByLabel("Share with").selectOption("bo");
  await share(loadbay, sales, {});
  await meetConflict(page);
  await page.getByLabel("Share with").selectOption("bo");
  await submit(page);
  expect(await loadbay.api("GET", `/api/folders/${sales}/grants`)).toMatchObject({ grants: [{ holder: bo }] });

  await pick(page, "More for Sales", "Change…");
  await loadbay.api("PUT", `/api/folders/${sales}`, { name: "Sales", connections: [] });
  await meetConflict(page);
  await expect(page.getByRole("checkbox", { name: "warehouse" })).not.toBeChecked();
  await submit(page);

  await page.getByRole("radio", { name: "Users and groups" }).click();
  await pick(page, "More for Staff", "Change…");
  await loadbay.api("PUT", `/api/groups/${group}`, { name: "Staff", members: [] });
  await meetConflict(page);
  await expect(page.getByRole("checkbox", { name: "ann" })).not.toBeChecked();
  await submit(page);
  await button(page, "More for ann").click();
  await loadbay.api("PUT", `/api/users/${ann}`, { disabled: true });
  await page.getByRole("menuitem", { name: "Make an admin" }).click();
  await dismiss(page, "This user has been changed meanwhile");
  await expect(page.getByRole("row", { name: /^ann/ })).toContainText("Disabled");

  await page.getByRole("radio", { name: "Connections" }).click();
  await page.getByRole("main").getByRole("button", { name: "More for shop" }).click();
  await page.getByRole("menuitem", { name: "Edit…" }).click();
  await loadbay.api("PUT", "/api/connections/shop/lock", { locked: true });
  await meetConflict(page);
  await expect(page.getByRole("checkbox", { name: "Locked" })).toBeChecked();
  await submit(page);

  await page.getByRole("radio", { name: "Limits" }).click();
  await page.getByLabel("Largest upload").fill("5MiB");
  await loadbay.api("PUT", "/api/limits", { limits: { "max-columns": "50" } });
  await page.keyboard.press("Enter");
  await dismiss(page, "A limit has been changed meanwhile");
  await expect(page.locator("input[value='50']")).toBeVisible();

  await treeItem(page, "orders").click();
  await pick(page, "More", "Move to a folder…");
  await expect(page.getByLabel("Folder", { exact: true })).toHaveValue("");
  await loadbay.api("PUT", "/api/table/folder?table=orders", { folder: sales });
  await meetConflict(page, "Move");
  await expect(page.getByLabel("Folder", { exact: true })).toHaveValue(sales);
});

test("a second window neither undoes an import's choices nor starts it again", async ({ page, context, loadbay }) => {
  await page.goto(loadbay.link);
  await dropFiles(page.getByRole("main"), { "orders.csv": ORDERS });
  await step(page, "Map").click();
  await expect(button(page, "Import 3 rows")).toBeEnabled();
  const draft = async () => (await loadbay.api<{ items: { draft: object }[] }>("GET", "/api/drafts")).items[0]?.draft;
  await expect.poll(draft).toMatchObject({ step: "map" });
  const second = await context.newPage();
  await second.goto(page.url());
  await expect(button(second, "Import 3 rows")).toBeEnabled();

  await type(page, "Name", "sales");
  await expect.poll(draft).toMatchObject({ title: "orders.csv → sales" });
  await type(second, "Schema", "other");
  await dismiss(second, "changed in another window");
  await expect(second.getByLabel("Name", { exact: true })).toHaveValue("sales");

  await runImport(page, "3 rows");
  await expect.poll(draft).toMatchObject({ step: "import" });
  await button(second, "Import 3 rows").click();
  await dismiss(second, "changed in another window");
  await expect(second.getByRole("heading", { name: "Imported 3 rows" })).toBeVisible();
});

test("an older page of rejects overwrites no fix", async ({ page, loadbay }) => {
  await loadbay.import("t.csv", "a\n1\n");
  const id = await loadbay.import("t.csv", "a\n2\nx\n", { "bad-rows": "skip" });
  await page.goto(`${loadbay.url}/imports/${id}/rejects#token=${loadbay.token}`);
  await cell(page, 0, 1).dblclick();
  await page.keyboard.type("3");
  await loadbay.api("POST", `/api/imports/${id}/fixes?wait=true`, { line: 3, column: "a", value: "4" });
  await page.keyboard.press("Enter");
  await dismiss(page, "Line 3 has been changed meanwhile");
  await expect(cell(page, 0, 1)).toHaveText("4");
});
