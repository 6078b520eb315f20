import type { Locator, Page } from "@playwright/test";

export const ORDERS = `Order,Customer,Amount,Placed,Note
1,Ann Weber,19.99,2026-03-01,Gift
2,Bo Chen,1250.00,2026-03-02,
3,Cy Okafor,7.50,2026-03-05,""
`;

/** A CSV file whose rows a function gives, from 1. */
export function csv(header: string, rows: number, row: (n: number) => string): string {
  return `${[header, ...Array.from({ length: rows }, (_, index) => row(index + 1))].join("\n")}\n`;
}

export function treeItem(page: Page, name: string): Locator {
  return page.getByRole("treeitem", { name, exact: true });
}

/** Picks from the right-click menu of a line of the sidebar. */
export async function pickFromTree(page: Page, name: string, action: string) {
  await treeItem(page, name).click({ button: "right" });
  await page.getByRole("menuitem", { name: action, exact: true }).click();
}
