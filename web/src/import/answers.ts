import type { Schemas } from "../api";
import type { Choices } from "./Choices";
import { freeName, joinTable, splitTable, type Answer, type Step } from "./model";

export type Asked = Schemas["Asked"];
export type Answered = Schemas["Answered"];

/** These are never answered for the user. */
const CONFIRMATIONS = ["confirm", "production", "shrink", "already_imported", "no_ledger", "other_folder"];
const ABOUT_THE_FILE = [
  ...["encoding", "short_header", "merged_cells", "json_path", "totals_row", "column_name"],
  ...["date_order", "decimal_mark"],
];

export function isConfirmation({ code }: Asked): boolean {
  return CONFIRMATIONS.includes(code);
}

export function stepOf({ code }: Asked): Step {
  return ABOUT_THE_FILE.includes(code) ? "file" : "map";
}

export function chosenAnswer({ question, chosen }: Answered): Answer | undefined {
  return question.answers[chosen];
}

const OWN_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;
export const ZONES = [...new Set([OWN_ZONE, "UTC", ...Intl.supportedValuesOf("timeZone")])];

function offering(entry: Answered, first: Answer, others: Answer[] = []): Answered {
  return { ...entry, chosen: 0, question: { ...entry.question, answers: [first, ...others] } };
}

export function inZone(entry: Answered, zone: string): Answered {
  return offering(entry, { option: "timezone", value: zone, meaning: zone });
}

/** The server's likeliest answer, but for dates and zones the browser's own, and for another table one that is not among `tables`. */
export function preselect(asked: Asked, tables: string[]): Answered {
  const entry = { question: asked, chosen: 0, seen: false };
  const [first, ...others] = asked.answers;
  if (asked.code === "time_zone") return inZone(entry, OWN_ZONE);
  if (asked.code === "other_table" && first) {
    const { schema, name } = splitTable(others[0]?.value ?? "");
    const value = joinTable(schema, freeName(name, [name, ...tables]));
    return offering(entry, { ...first, value }, others);
  }
  const parts = new Intl.DateTimeFormat(navigator.language).formatToParts().map(({ type }) => type);
  const order = parts.indexOf("day") < parts.indexOf("month") ? "dmy" : "mdy";
  const local = asked.code === "date_order" ? asked.answers.findIndex(({ value }) => value?.endsWith(order)) : 0;
  return { ...entry, chosen: Math.max(0, local) };
}

export function applied(choices: Choices, answers: Answered[]): Choices {
  return answers.flatMap((entry) => chosenAnswer(entry) ?? []).reduce((all, answer) => all.answer(answer), choices);
}

export function withdrawn(choices: Choices, answers: Answered[]): Choices {
  return answers.flatMap((entry) => chosenAnswer(entry) ?? []).reduce((all, answer) => all.withdraw(answer), choices);
}

/** An answer that the user has overruled with another control is no longer one. */
export function stillHeld(choices: Choices, answers: Answered[]): Answered[] {
  return answers.filter((entry) => {
    const answer = chosenAnswer(entry);
    return answer && choices.holds(answer);
  });
}
