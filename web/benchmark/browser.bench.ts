import { expect, OWN_SERVER, test } from "../e2e/harness";
import { csv } from "../e2e/harness/samples";
import { button, step } from "../e2e/harness/wizard";
import { choose, input, quantile, report, scrollFrames, timed, watchGrid } from "./measure";

function reportFrames(work: string, frames: number[]) {
  report(
    work,
    "median frame",
    quantile(frames),
    "95th percentile",
    quantile(frames, 0.95),
    "longest",
    Math.max(...frames),
  );
}

for (const name of ["orders_1000.csv", "orders_5000000.csv", "wide_200000.csv", "orders_500000.xlsx"]) {
  test(`preview ${name} on a fresh server, and change settings`, OWN_SERVER, async ({ page, loadbay }) => {
    await page.goto(loadbay.link);
    const shown = await watchGrid(page);
    await choose(page, input(name));
    const { changedAt } = await shown();
    const upload = await page.evaluate(() => {
      const entries = performance
        .getEntriesByType("resource")
        .filter(({ name }) => /\/api\/uploads\/[^/]+$/.test(name));
      return {
        end: Math.max(...entries.map(({ startTime, duration }) => startTime + duration)),
        took: entries.at(-1)?.duration ?? NaN,
      };
    });

    // The first change comes while the whole file is still being checked.
    const waits: number[] = [];
    for (const header of ["none", "2", "3", "4", "5", "6", "1"]) {
      const changed = await watchGrid(page);
      await page.getByLabel("Header row").selectOption(header);
      const times = await changed();
      waits.push(times.changedAt - times.editedAt);
      await page.waitForTimeout(300);
    }
    report(
      name,
      "upload",
      upload.took,
      "preview after it",
      changedAt - upload.end,
      "a setting",
      quantile(waits),
      "longest",
      Math.max(...waits),
    );

    if (name.startsWith("wide")) {
      await step(page, "Check").click();
      await expect(button(page, "Import 200,000 rows")).toBeVisible();
      reportFrames("300 columns, across", await scrollFrames(page, 80, 0));
      reportFrames("300 columns, down", await scrollFrames(page, 0, 20));
    }
  });
}

test("scroll a million rejects", OWN_SERVER, async ({ page, loadbay }) => {
  const file = csv("id,amount,note", 1_000_001, (n) => `${n},${n === 1 ? 5 : `bad ${n % 97}`},note ${n}`);
  let id = "";
  report(
    "import with a million rejects",
    await timed(
      async () => (id = await loadbay.import("bad.csv", file, { type: "amount=integer", "bad-rows": "skip" })),
    ),
  );
  await page.goto(loadbay.link);
  report(
    "their first screen",
    await timed(() =>
      page
        .goto(`${loadbay.url}/imports/${id}/rejects`)
        .then(() => page.getByRole("gridcell", { name: "bad 2", exact: true }).waitFor()),
    ),
  );
  reportFrames("a million rejects, down", await scrollFrames(page, 0, 60));
  report(
    "a jump to the last",
    await timed(async () => {
      await page.getByRole("grid").press("Control+End");
      await page.getByRole("gridcell", { name: /note 1000001/ }).waitFor();
    }),
  );
  reportFrames("a million rejects, up from the end", await scrollFrames(page, 0, -60));
});
