import type { Schemas } from "../api";
import type { Choices } from "./Choices";
import type { Answer, Step } from "./model";

export type Asked = Schemas["Asked"];
export type Answered = Schemas["Answered"];

/** These are never answered for the user. */
const CONFIRMATIONS = ["confirm", "production", "shrink", "already_imported"];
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

/** The server's likeliest answer, but for dates and zones the browser's own. */
export function preselect(asked: Asked): Answered {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = [...new Set([zone, "UTC"])].map((value) => ({ option: "timezone", value, meaning: value }));
  const question = asked.code === "time_zone" ? { ...asked, answers: zones } : asked;
  const parts = new Intl.DateTimeFormat(navigator.language).formatToParts().map(({ type }) => type);
  const order = parts.indexOf("day") < parts.indexOf("month") ? "dmy" : "mdy";
  const local = asked.code === "date_order" ? asked.answers.findIndex(({ value }) => value?.endsWith(order)) : 0;
  return { question, chosen: Math.max(0, local), seen: false };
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
