import { expect, type Page } from "@playwright/test";
import type Axe from "axe-core";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

declare const axe: typeof Axe;

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** Only colours differ between the themes. Menus and tooltips float outside the landmarks by design. */
const RULES: Record<"dark" | "light", Axe.RunOptions> = {
  dark: { runOnly: ["color-contrast"] },
  light: { rules: { region: { enabled: false } } },
};

/** Checks accessibility in both themes. With $SCREENSHOTS set to a folder, it also saves a picture of each there. */
export async function scan(page: Page, name?: string) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(`${AXE};0`);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const folder = process.env.SCREENSHOTS;
    if (folder && name) await page.screenshot({ path: join(folder, `${name}-${colorScheme}.png`) });
    // Describing the elements that pass, and sending them here, would take longer than the check.
    const found = await page.evaluate(async (rules) => {
      const { violations } = await axe.run({ ...rules, resultTypes: ["violations"], selectors: false, iframes: false });
      return violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary ?? ""}`),
      );
    }, RULES[colorScheme]);
    expect(found, `accessibility in the ${colorScheme} theme`).toEqual([]);
  }
}
