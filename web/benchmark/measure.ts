import type { Page } from "@playwright/test";
import { join } from "node:path";
import { button } from "../e2e/harness/wizard";

export const ROUNDS = Number(process.env.ROUNDS ?? 3);

export function input(name: string): string {
  return join(process.env.BENCHMARK_DATA ?? "", name);
}

export async function choose(page: Page, path: string) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Choose files").click()]);
  await chooser.setFiles(path);
}

export function quantile(values: number[], share = 0.5): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1) + 0.5)] ?? NaN;
}

export function report(...cells: (string | number)[]) {
  console.log(`| ${cells.map((cell) => (typeof cell === "number" ? `${Math.round(cell)} ms` : cell)).join(" | ")} |`);
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Starts to watch. The function that it gives tells, by the page's clock, when the grid's text first changed. */
export async function watchGrid(page: Page) {
  const watch = await page.evaluateHandle(() => {
    const text = () => document.querySelector("[role=grid]")?.textContent;
    const before = text();
    const changed = new Promise<number>((resolve) => {
      const look = () => (text() && text() !== before ? resolve(performance.now()) : requestAnimationFrame(look));
      look();
    });
    const seen = { changed, editedAt: NaN };
    addEventListener("change", () => (seen.editedAt = performance.now()), { once: true, capture: true });
    return seen;
  });
  return () => watch.evaluate(async (seen) => ({ changedAt: await seen.changed, editedAt: seen.editedAt }));
}

/** Scrolls the grid a step in each of 240 frames, and gives the time that each took. */
export function scrollFrames(page: Page, left: number, top: number): Promise<number[]> {
  return page.getByRole("grid").evaluate(
    async (grid, step) => {
      const frames: number[] = [];
      let last = await new Promise(requestAnimationFrame);
      while (frames.length < 240) {
        grid.scrollBy(step);
        const now = await new Promise(requestAnimationFrame);
        frames.push(now - last);
        last = now;
      }
      return frames;
    },
    { left, top },
  );
}
