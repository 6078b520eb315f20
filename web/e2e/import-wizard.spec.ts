import { dropFiles, expect, scan, test } from "./harness";
import { csv, treeItem } from "./harness/samples";
import { button, runImport, step, type } from "./harness/wizard";
import { workbook, zip } from "./harness/workbook";

test.describe("in an American browser", () => {
  test.use({ locale: "en-US" });

  test("a doubtful date is preselected by the locale, and marked until it is seen", async ({ page, loadbay }) => {
    await page.goto(loadbay.link);
    await dropFiles(page.getByRole("main"), { "days.csv": "day,n\n03/04/2026,1\n" });
    await expect(page.getByText("Is this right?")).toBeVisible();
    await expect(page.getByRole("radio", { checked: true })).toHaveText(/month/i);
    await scan(page, "question");
    await page.reload();
    await expect(button(page, "Confirm answer")).toBeVisible();
    await page.getByRole("radio", { checked: false }).click();
    await runImport(page, "1 row");
    expect(await loadbay.cli("sql", "select day from days", "--to", "csv")).toContain("2026-04-03");
  });
});

test("a click makes a row the header, and the tab outlives a restart", async ({ page, loadbay }) => {
  await page.goto(loadbay.link);
  await dropFiles(page.getByRole("main"), { "t.csv": "a,b\nkind,amount\nx,1\ny,2\n" });
  await button(page, "Make row 1 the header").click();
  await expect(button(page, "Import 3 rows")).toBeVisible();
  await step(page, "Map").click();
  await page.getByLabel("Type of b").selectOption("text");
  await step(page, "File").click();
  await button(page, "Make row 2 the header").click();
  await expect(button(page, "Import 2 rows")).toBeVisible();
  await loadbay.restart();
  await page.reload();
  await expect(page.getByLabel("Header row")).toHaveValue("2");
  await runImport(page, "2 rows");
});

test("columns are renamed, skipped and changed, and a remembered choice can be taken back", async ({
  page,
  loadbay,
}) => {
  const file = (n: number) => `Cents,State,Note,Qty\n${n}50, Cancelled ,a,\n100,Total,b,2\n`;
  await page.goto(loadbay.link);
  await dropFiles(page.getByRole("main"), { "t.csv": file(1) });
  await step(page, "Map").click();
  await type(page, "Name for Cents", "");
  await expect(page.getByLabel("Name for Cents")).toHaveAttribute("aria-invalid", "true");
  await type(page, "Name for Cents", "euros");
  await page.getByLabel("Import Note").uncheck();
  await button(page, "Change the values of Cents").click();
  await type(page, "Multiply by", "0.01");
  await scan(page, "transform");
  await page.keyboard.press("Escape");
  await button(page, "Change the values of State").click();
  await page.getByLabel("Value in the file").fill("Cancelled");
  await type(page, "Value to store", "void");
  await type(page, "Value whose rows are left out", "Total");
  await page.keyboard.press("Escape");
  await runImport(page, "1 row");

  await dropFiles(page.getByRole("main"), { "next.csv": file(2) });
  await expect(page).toHaveTitle(/next\.csv/);
  await step(page, "Map").click();
  await page.getByLabel("Table", { exact: true }).selectOption("t");
  await expect(page.getByLabel("Import Note")).not.toBeChecked();
  await page.getByLabel("Import Note").click();
  await expect(page.getByLabel("Name for Note")).toHaveValue("note");
  await runImport(page, "2 rows");
  expect(await loadbay.cli("sql", "select euros, state, note from t", "--to", "csv")).toMatch(
    /1\.50,void,\s+2\.50,void,a\s+1\.00,Total,b/,
  );
});

test("a remedy is one click, a fitting table is suggested, and replacing asks twice", async ({ page, loadbay }) => {
  await loadbay.import(
    "prices.csv",
    csv("sku,price", 50, (n) => `A${n},${n}`),
  );
  await page.goto(loadbay.link);
  await dropFiles(page.getByRole("main"), { "new.csv": "sku,price\nA1,n/a\nA2,3\n" });
  await step(page, "Map").click();
  await page.getByRole("group", { name: "Tables that fit this file" }).getByRole("button", { name: "prices" }).click();
  await page.getByLabel("Mode").selectOption("Replace all rows");
  await button(page, "Review 1 bad row").click();
  await button(page, 'Store "n/a" as NULL').click();
  await expect(page.getByText("from 50 rows to 2")).toBeVisible();
  await button(page, "Go ahead").click();
  await button(page, "Import 2 rows").click();
  await button(page, "Replace rows").click();
  await expect(page.getByRole("figure")).toContainText("50 → 2 rows");
});

test("several files, an archive's files and a workbook's sheets become several tabs", async ({ page, loadbay }) => {
  const rows = [
    ["town", "n"],
    ["Ayr", 1],
  ];
  await page.goto(loadbay.link);
  await dropFiles(page.getByRole("main"), {
    "year.xlsx": workbook([
      { name: "Jan", rows },
      { name: "Feb", rows: [...rows, ["Ely", 2]] },
    ]),
    "both.zip": zip({ "north.csv": "a,b\nx,1\n", "south.csv": "a,b\ny,2\nz,3\n" }),
  });
  await button(page, "Also import 1 other sheet").click();
  await page.getByText("year.xlsx [Feb] → year_feb").click();
  await runImport(page, "2 rows");
  await page.getByText("both.zip").click();
  await runImport(page, "1 row");
  await page.getByText("south.csv").click();
  await runImport(page, "2 rows");
  for (const table of ["year_feb", "north", "south"]) await expect(treeItem(page, table)).toBeVisible();
});

test("a corrected workbook replaces the same sheet's rows, and a remembered factor shows", async ({
  page,
  loadbay,
}) => {
  const book = (south: number) =>
    workbook([
      {
        name: "North",
        rows: [
          ["Town", "Betrag"],
          ["Ayr", 1],
        ],
      },
      {
        name: "South",
        rows: [
          ["Town", "Betrag"],
          ["Ely", south],
        ],
      },
    ]);
  await loadbay.import("t.xlsx", book(2), {
    sheet: "South",
    constant: "month=jan",
    rename: "Betrag=amount",
    factor: "amount=100",
  });
  await page.goto(loadbay.link);
  await button(page, "History").click();
  await button(page, "More for this import").click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("menuitem", { name: /corrected/ }).click(),
  ]);
  await chooser.setFiles(loadbay.file("fixed.xlsx", book(3)));
  await step(page, "Map").click();
  await button(page, "Change the values of Betrag (1 set)").click();
  await expect(page.getByLabel("Multiply by")).toHaveValue("100");
  await page.keyboard.press("Escape");
  await button(page, "Import 1 row").click();
  await expect(page.getByRole("dialog")).toContainText("replaces 1 row of uploads.t with 1 from fixed.xlsx [South]");
  await button(page, "Replace rows").click();
  await expect(page.getByRole("figure")).toContainText("1 → 1 row");
  expect(await loadbay.cli("sql", "select town, amount, month from t", "--to", "csv")).toContain("Ely,300,jan");
});

test("an upload goes on after the server was away, and after a reload", async ({ page, loadbay }) => {
  const path = loadbay.file(
    "big.csv",
    csv("id,note", 200_000, (n) => `${n},note ${n}`),
  );
  const choose = async (control: string) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, control).click()]);
    await chooser.setFiles(path);
  };
  const network = await page.context().newCDPSession(page);
  const limit = (uploadThroughput: number) =>
    network.send("Network.emulateNetworkConditions", {
      offline: false,
      latency: 0,
      downloadThroughput: -1,
      uploadThroughput,
    });
  const received = async () =>
    (await loadbay.api<{ items: { upload: { received: number } }[] }>("GET", "/api/drafts")).items[0]?.upload
      .received ?? 0;
  page.on("dialog", (leaving) => void leaving.accept());
  await page.goto(loadbay.link);
  await limit(300_000);
  await choose("Choose files");
  await expect(page.getByRole("progressbar", { name: "Upload" })).toBeVisible();
  await expect.poll(received).toBeGreaterThan(0);
  await scan(page, "uploading");
  await loadbay.restart();
  await expect.poll(received).toBeGreaterThan(await received());
  await page.reload();
  await limit(-1);
  await choose("Choose the file again");
  await runImport(page, "200,000 rows");
  expect(
    await loadbay.cli("sql", "select count(distinct id) n from big where note = 'note ' || id", "--to", "csv"),
  ).toContain("200000");
});

test("wide and long data keep every step usable, and a foreign file says what it is", async ({ page, loadbay }) => {
  const wide = (cells: (n: number) => string) => Array.from({ length: 300 }, (_, n) => cells(n)).join(",");
  await page.setViewportSize({ width: 1024, height: 700 });
  await page.goto(loadbay.link);
  await dropFiles(page.getByRole("main"), {
    [`${"A very long name of a file ".repeat(5)}.csv`]: csv(
      wide((n) => `Measurement number ${n} as reported by the regional office`),
      50,
      (row) => wide((n) => (n % 3 ? `${row * n}.5` : "word ".repeat(n + 30))),
    ),
  });
  await expect(button(page, "Import 50 rows")).toBeVisible();
  await scan(page, "wide-file");
  await step(page, "Map").click();
  await scan(page, "wide-map");
  await page.getByLabel("Find a column").fill("number 299");
  await expect(page.getByRole("table").getByRole("row")).toHaveCount(2);
  await step(page, "Check").click();
  await scan(page, "wide-check");

  await dropFiles(page.getByRole("main"), { "scan.pdf": "%PDF-1.7\n" });
  await expect(page.getByRole("alert")).toContainText("PDF");
  await scan(page, "unreadable");
});

test("a note's suggestion is one click, any time zone can be chosen, and another table is a free one", async ({
  page,
  loadbay,
}) => {
  await loadbay.import("log.csv", "at\n2026-01-01T09:00:00Z\n");
  await loadbay.import("log_2.csv", "n\n1\n");
  await page.goto(loadbay.link);
  await dropFiles(page.getByRole("main"), { "log.csv": "at,score\n2026-01-02 10:00,5\n2026-01-02 11:00,NA\n" });
  await button(page, "Read “NA” as NULL").click();
  await button(page, "Review 1 question").click();
  await page.getByLabel("Time zone of these times").selectOption("Asia/Tokyo");
  await scan(page, "zone");
  await runImport(page, "2 rows");
  expect(await loadbay.cli("sql", 'select "at", score + 1 from log where score > 0', "--to", "csv")).toMatch(
    /2026-01-02.01:00:00.*,6/,
  );

  await dropFiles(page.getByRole("main"), { "log.csv": "town,country\nRome,Italy\n" });
  await expect(page).toHaveTitle(/log\.csv → log_3/);
});
