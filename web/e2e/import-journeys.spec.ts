import { cell, downloadFrom, dropFiles, expect, OWN_SERVER, scan, test } from "./harness";
import { csv, pickFromTree, treeItem } from "./harness/samples";
import { button, newDatabase, runImport, step, type } from "./harness/wizard";
import { workbook } from "./harness/workbook";

test("an Italian CSV takes a drop and a click, next month's is appended, and the first comes back", async ({
  page,
  loadbay,
}) => {
  const march = Buffer.from(
    "Città;Data;Importo;CAP\r\nForlì;31/03/2026;1.234,50;47121\r\nCefalù;02/03/2026;87,00;00731\r\n",
    "latin1",
  );
  await page.goto(loadbay.link);
  await dropFiles(page.getByRole("main"), { "Vendite.csv": march });
  await expect(cell(page, 1, 0)).toHaveText("Forlì");
  await expect(page.getByLabel("Encoding")).toContainText("Windows-1252 (detected)");
  await expect(step(page, "Check")).toContainText("2 good · 0 bad");
  await scan(page, "file");
  await runImport(page, "2 rows");
  await scan(page, "imported");

  const april = Buffer.from("Città;Data;Importo;CAP;Agente\r\nCantù;03/04/2026;2.750;22063;Rossi\r\n", "latin1");
  await dropFiles(treeItem(page, "vendite"), { "aprile.csv": april });
  await expect(page).toHaveTitle(/aprile\.csv → vendite/);
  await step(page, "Check").click();
  await expect(page.getByText("Add column agente as text.")).toBeVisible();
  await runImport(page, "1 row");
  expect(
    await loadbay.cli("sql", "select città, data, importo, typeof(importo) t, cap, agente from vendite", "--to", "csv"),
  ).toContain(
    'Forlì,2026-03-31,1234.50,"DECIMAL(18,2)",47121,\nCefalù,2026-03-02,87.00,"DECIMAL(18,2)",00731,\nCantù,2026-04-03,2750.00,"DECIMAL(18,2)",22063,Rossi',
  );

  await button(page, "Open table").click();
  await page.getByRole("main").getByRole("radio", { name: "History" }).click();
  await page.getByRole("gridcell", { name: "Vendite.csv" }).click();
  expect(await downloadFrom(button(page, /^Download (the )?original/))).toEqual({ name: "Vendite.csv", bytes: march });
});

test("a workbook is upserted into production, its rejects are fixed, and undo restores the table", async ({
  page,
  loadbay,
}) => {
  const shop = newDatabase();
  shop.sql(`CREATE TYPE tier AS ENUM ('basic', 'silver', 'gold');
    CREATE TABLE customers (id integer PRIMARY KEY, full_name text NOT NULL, email text, tier tier, joined date,
      balance numeric(10,2), region text NOT NULL);
    INSERT INTO customers SELECT n, 'Old ' || n, NULL, 'basic', '2020-01-01', n / 100.0, 'north' FROM generate_series(1, 20000) n`);
  const fingerprint = () => shop.sql("SELECT count(*), md5(string_agg(c::text, '' ORDER BY id)) FROM customers c");
  const before = fingerprint();
  const customers = Array.from({ length: 50_000 }, (_, index) => {
    const id = index + 1;
    const tier = id % 1250 === 7 ? "Premium" : (["basic", "silver", "gold"][id % 3] ?? "");
    const joined = id % 850 === 3 ? "04/27/2025" : `${13 + (id % 15)}/0${1 + (id % 9)}/2025`;
    return [id, `Customer ${id}`, id % 7 ? `c${id}@example.com` : "", tier, joined, id === 12 ? "twelve" : id / 4];
  });
  const file = workbook([
    { name: "Lookup", hidden: true, rows: [["code"], ["x"]] },
    {
      name: "Customers",
      rows: [["Customer export, March 2026"], [], ["ID", "Name", "E-mail", "Tier", "Joined", "Balance"], ...customers],
    },
  ]);
  await loadbay.api("POST", "/api/connections", { name: "shop", url: shop.url, production: true });
  await page.goto(loadbay.link);
  await page.getByRole("treeitem", { name: /^shop/ }).click();
  const chooser = page.waitForEvent("filechooser");
  await pickFromTree(page, "customers", "Import a file into it…");
  await (await chooser).setFiles(loadbay.file("customers.xlsx", file));

  await expect(page.getByRole("button", { name: /^Lookup/ })).toContainText("hidden");
  await expect(page.getByLabel("Header row")).toContainText("Row 3 (detected)");
  await scan(page, "workbook");
  await button(page, "Review 1 question").click();
  await expect(page.getByLabel("Column for Name")).toHaveValue("=full_name");
  await expect(page.getByText("similar name", { exact: true })).toBeVisible();
  await button(page, "Confirm answer").click();
  await expect(page.getByRole("alert")).toContainText('requires "region"');
  await type(page, "Constant for region", "south");
  await page.getByLabel("Mode").selectOption("Update and add");
  await button(page, "Review 1 question").click();
  await expect(page.getByRole("radio", { checked: true })).toHaveText("Day first");
  await button(page, "Confirm answer").click();
  await step(page, "Map").click();
  await expect(page.getByText("49,960 of 50,000 are labels")).toBeVisible();
  await expect(page.getByText("DD/MM/YYYY")).toBeVisible();
  await scan(page, "map");

  await button(page, "Review 100 bad rows").click();
  await expect(cell(page, 11, 5)).toHaveAttribute("aria-invalid", "true");
  await scan(page, "check");
  await page.getByRole("button", { name: /^Failing rows/ }).click();
  await expect(cell(page, 0, 1)).toContainText("04/27/2025");
  await scan(page, "failing");
  await button(page, "Set 100 bad rows aside").click();
  await button(page, "Import 49,900 rows").click();
  await expect(page.getByRole("dialog")).toContainText("production");
  await page.getByRole("dialog").getByRole("button", { name: "Import" }).click();
  await expect(page.getByRole("figure")).toContainText("20,000 → 49,941 rows");
  await page.locator("path[data-kind=updated]").hover();
  await expect(page.getByRole("tooltip")).toContainText("19,959 rows updated");
  await scan(page, "flow");

  await button(page, "Fix 100 rejects").click();
  await button(page, "Swap day and month 59").click();
  await button(page, "Map “Premium” to… 40").click();
  await page.getByLabel("New value").selectOption("gold");
  await button(page, "Change 40 cells").click();
  await page.getByRole("gridcell", { name: "twelve", exact: true }).dblclick();
  await page.getByLabel("New value for Value").fill("12.00");
  await page.keyboard.press("Enter");
  await scan(page, "rejects");
  await button(page, "Import 100 fixed").click();
  await page
    .getByRole("dialog")
    .getByRole("button")
    .filter({ hasText: /Import|Go ahead/ })
    .click();
  await expect.poll(() => shop.sql("SELECT count(*) FROM customers WHERE region = 'south'")).toBe("50000");
  expect(shop.sql("SELECT joined, tier, balance FROM customers WHERE id IN (3, 7, 12) ORDER BY id")).toBe(
    "2025-04-27|basic|0.75\n2025-08-20|gold|1.75\n2025-04-25|basic|12.00",
  );

  await loadbay.restart();
  await page.reload();
  await page.getByText("customers.xlsx → customers").click();
  await button(page, "Undo").click();
  await button(page, "Undo import").click();
  await expect(page.getByText("This import has been undone")).toBeVisible();
  expect(fingerprint()).toBe(before);
});

test(
  "strict headers, the null limit and a locked connection each stop an import and say why",
  OWN_SERVER,
  async ({ page, loadbay }) => {
    const full = csv("id,email", 20, (n) => `${n},a${n}@example.com`);
    await page.goto(loadbay.link);
    await dropFiles(page.getByRole("main"), { "people.csv": full });
    await step(page, "Map").click();
    await page.getByRole("switch", { name: "Strict headers" }).check();
    await page.getByRole("switch", { name: "Null limit" }).check();
    await expect(page.getByRole("slider")).toHaveAttribute("aria-valuenow", "10");
    await runImport(page, "20 rows");

    await dropFiles(treeItem(page, "people"), { "other.csv": "id,mail\n1,x\n" });
    await expect(page.getByRole("alert")).toContainText('Missing: "email". Not expected: "mail".');
    await expect(page.getByRole("alert")).not.toContainText("--");
    await expect(cell(page, 1, 1)).toHaveText("x");
    await expect(button(page, "Import")).toBeDisabled();
    await scan(page, "strict");

    await dropFiles(treeItem(page, "people"), {
      "gaps.csv": csv("id,email", 20, (n) => `${n},${n > 5 ? "a@example.com" : ""}`),
    });
    await expect(page.getByRole("alert")).toContainText("5 of 20 rows (25.0%), which is above the null limit of 10%");
    await expect(button(page, "Import")).toBeDisabled();

    await loadbay.cli("connection", "add", "vault", "sqlite:vault.db", "--locked");
    await page.reload();
    await step(page, "Map").click();
    await page.getByLabel("Connection", { exact: true }).selectOption("vault");
    await expect(page.getByText("The connection vault is locked")).toBeVisible();
    await expect(button(page, "Import 20 rows")).toBeDisabled();
    expect(await loadbay.cli("history", "--json")).toMatch(/^[^\n]+\n$/);
  },
);

test("markup in a cell, a header or a file's name shows as text on every step", async ({ page, loadbay }) => {
  const [name, header, value] = [
    "<img src=x onerror=alert(1)>.csv",
    "<script>alert(2)</script>",
    "<b onclick=alert(3)>--mode replace</b>",
  ];
  await page.goto(loadbay.link);
  await dropFiles(page.getByRole("main"), { [name]: `n,${header}\n1,${value}\n2,x\n${value},3,4\n` });
  await expect(step(page, "File")).toContainText(name);
  await expect(cell(page, 0, 1)).toHaveText(header);
  await step(page, "Map").click();
  await expect(page.getByRole("table")).toContainText(`${header}${value}`);
  await step(page, "Check").click();
  await expect(cell(page, 0, 1)).toHaveText(value);
  await button(page, "Set 1 bad row aside").click();
  await runImport(page, "2 rows");
  await expect(page.getByRole("figure")).toContainText(name);
  await expect(page.locator("img[src=x], #root script, #root b")).toHaveCount(0);
});
