import type { Page } from "@playwright/test";
import { expect, OWN_SERVER, test } from "./harness";
import { button, runImport } from "./harness/wizard";

async function choose(page: Page, control: string | RegExp, file: string) {
  const chooser = page.waitForEvent("filechooser");
  await button(page, control).first().click();
  await (await chooser).setFiles(file);
}

test("with S3 the bytes go straight to the bucket, and go on after a reload", OWN_SERVER, async ({ page, loadbay }) => {
  await loadbay.useBucket();
  const file = loadbay.file("two-parts.csv", "n,text\n" + `7,${"x".repeat(97)}\n`.repeat(90_000));
  const sent: string[] = [];
  page.on("requestfinished", (request) => {
    const { origin, searchParams } = new URL(request.url());
    if (origin === loadbay.otherOrigin && request.method() === "PUT") sent.push(searchParams.get("partNumber") ?? "");
    if (request.method() === "PATCH") sent.push("through the server");
  });
  await page.route(/partNumber=2/, (route) => route.abort());

  const reply = await page.goto(loadbay.link);
  expect(reply?.headers()["content-security-policy"]?.split("; ")).toContain(
    `connect-src 'self' ${loadbay.otherOrigin ?? ""}`,
  );
  await choose(page, /^Choose files/, file);
  await expect(page.getByText(/^8\.\d+ MB of/)).toBeVisible();
  await expect
    .poll(() => loadbay.api("GET", "/api/drafts"))
    .toMatchObject({ items: [{ upload: { received: 8 << 20 } }] });

  page.on("dialog", (dialog) => void dialog.accept());
  await page.reload();
  await page.unrouteAll();
  await choose(page, "Choose the file again", file);
  await runImport(page, "90,000 rows");
  expect(sent).toEqual(["1", "2"]);
});
