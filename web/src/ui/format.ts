// The app's words are English, and so are its figures: they stand beside the server's, which are written this way.
const LOCALE = "en-US";
const whole = new Intl.NumberFormat(LOCALE);
const short = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 1 });
const relative = new Intl.RelativeTimeFormat(LOCALE, { numeric: "auto" });
const dayAndTime = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** 9,850 */
export function count(n: number): string {
  return whole.format(n);
}

/** 1 row, 9,850 rows */
export function plural(n: number, one: string, many = `${one}s`): string {
  return `${count(n)} ${n === 1 ? one : many}`;
}

/** 12.5%, from a share between 0 and 1. */
export function percent(share: number): string {
  return `${short.format(share * 100)}%`;
}

/** 812 bytes, 1.4 MB */
export function bytes(n: number): string {
  const units = ["kB", "MB", "GB", "TB"];
  const power = Math.min(Math.floor(Math.log10(Math.max(n, 1)) / 3), units.length);
  const unit = units[power - 1];
  return unit ? `${short.format(n / 1000 ** power)} ${unit}` : plural(n, "byte");
}

/** 40 ms, 2.5 s, 3 min 20 s */
export function duration(seconds: number): string {
  if (seconds < 1) return `${Math.max(1, Math.round(seconds * 1000))} ms`;
  if (seconds < 60) return `${short.format(seconds)} s`;
  const rounded = Math.round(seconds);
  return `${count(Math.floor(rounded / 60))} min ${rounded % 60} s`;
}

/** 31 Mar 2026, 14:05, in the browser's zone. */
export function dateTime(instant: string): string {
  return dayAndTime.format(new Date(instant));
}

/** "5 minutes ago" within a day, and the date and time after that. */
export function ago(instant: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(instant)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return relative.format(-minutes, "minute");
  return minutes < 24 * 60 ? relative.format(-Math.floor(minutes / 60), "hour") : dateTime(instant);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
