import { expect, postgres, scan, test } from "./harness";
import { portOf } from "./harness/Loadbay";
import { pickFromTree, treeItem } from "./harness/samples";

test("a production connection is added, tested, edited, locked and removed", async ({ page, loadbay }) => {
  await page.goto(loadbay.link);
  const dialog = page.getByRole("dialog");
  await page.getByRole("button", { name: "Add a connection" }).click();
  await dialog.getByLabel("Name").fill("shop");
  await dialog.getByRole("radio", { name: "URL" }).click();
  await dialog.getByRole("textbox", { name: "URL" }).fill(postgres().url.replace(":admin@", ":wrong@"));
  await dialog.getByRole("radio", { name: "Fields" }).click();
  await expect(dialog.getByLabel("Port")).toHaveValue(postgres().port);
  await dialog.getByRole("button", { name: "Test" }).click();
  await expect(dialog.getByRole("alert")).toContainText("password");
  await scan(page, "connection");
  await dialog.getByLabel("Password", { exact: true }).fill("admin");
  await dialog.getByRole("button", { name: "Test" }).click();
  await expect(dialog).toContainText("Connected to PostgreSQL");
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(treeItem(page, "shop")).toBeVisible();

  // The password is not typed again, and still works below.
  await pickFromTree(page, "shop", "Edit…");
  await dialog.getByLabel("Production").check();
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(treeItem(page, "shop, production")).toBeVisible();

  const table = `guests_${loadbay.token.slice(0, 8)}`;
  const id = await loadbay.import("guests.csv", "n\n1\ntwo\n", {
    connection: "shop",
    table,
    yes: "true",
    type: "n=integer",
    "bad-rows": "skip",
  });
  await loadbay.api("POST", `/api/imports/${id}/fixes?wait=true`, { column: "n", value: "2" });
  await page.goto(`${loadbay.url}/imports/${id}/rejects`);
  await pickFromTree(page, "shop, production", "Lock");
  await expect(treeItem(page, "shop, production, locked")).toBeVisible();
  await page.getByRole("button", { name: "Import 1 fixed" }).click();
  await expect(page.getByRole("alert")).toHaveText(
    "The connection shop is locked, so it allows checks but no changes.",
  );
  await treeItem(page, "shop, production, locked").click({ button: "right" });
  await scan(page, "connection-locked");
  await page.getByRole("menuitem", { name: "Unlock" }).click();
  await expect(treeItem(page, "shop, production")).toBeVisible();

  await page.getByRole("button", { name: "Import 1 fixed" }).click();
  await expect(dialog).toContainText("The connection shop is marked production.");
  await scan(page, "production");
  await dialog.getByRole("button", { name: "Import the fixed rows" }).click();
  await expect(page.getByText("Imported 1 fixed row.")).toBeVisible();
  await pickFromTree(page, table, "Drop table…");
  await dialog.getByRole("button", { name: "Drop table" }).click();
  await expect(page.getByText(`Dropped public.${table}`)).toBeVisible();

  await pickFromTree(page, "shop, production", "Remove…");
  await dialog.getByRole("button", { name: "Remove" }).click();
  await expect(treeItem(page, "shop, production")).toBeHidden();
});

test("a SQLite file is added by its path", async ({ page, loadbay }) => {
  await page.goto(loadbay.link);
  await page.getByRole("button", { name: "Add a connection" }).click();
  await page.getByLabel("Name").fill("local");
  await page.getByLabel("Kind").selectOption("SQLite file");
  await page.getByLabel("Path").fill(`${loadbay.folder}/my data.sqlite`);
  await page.keyboard.press("Enter");
  await expect(page.getByText("No tables yet")).toHaveCount(2);

  await loadbay.import("order.csv", "n\n41\n", { connection: "local" });
  await pickFromTree(page, "local", "Refresh");
  await pickFromTree(page, "order", "Query it");
  await page.getByRole("button", { name: "Run" }).click();
  await expect(page.getByRole("gridcell").first()).toHaveText("41");
});

test("an Iceberg REST catalog is added by its fields, and its table is shown", async ({ page, loadbay }) => {
  // Other tests leave their schemas in this catalog, and the tree draws only its first rows.
  const schema = `a_${loadbay.token.slice(0, 8)}`;
  await page.goto(loadbay.link);
  await page.getByRole("button", { name: "Add a connection" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Kind").selectOption("iceberg+http");
  const fields = {
    Name: "lake",
    Host: "127.0.0.1",
    Port: portOf("iceberg"),
    Warehouse: "s3://lake",
    Prefix: "lake",
    "S3 endpoint": `http://127.0.0.1:${portOf("s3")}`,
    Region: "us-east-1",
    "Schema for new tables": schema,
    "Access key": "admin",
    Password: "s3cr3t-of-admin",
  };
  for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label, { exact: true }).fill(value);
  await dialog.getByRole("button", { name: "Test" }).click();
  await expect(dialog).toContainText("Connected to Apache Iceberg");
  await scan(page, "connection-iceberg");
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(treeItem(page, "lake")).toBeVisible();

  await loadbay.import(`catch_${schema}.csv`, "n\n41\n", { connection: "lake" });
  await pickFromTree(page, "lake", "Refresh");
  await treeItem(page, `catch_${schema}`).click();
  await expect(page.getByRole("gridcell", { name: "41", exact: true })).toBeVisible();
});
