import { dateTime } from "../ui/format";
import { choicesOf, isOption, optionLabel, valueLabel } from "./optionWords";

/** Options of commands other than import, which have no control of that name. */
const OTHER_OPTIONS = new Map([
  ["cells", "“Edit row”"],
  ["password-env", "an environment variable"],
]);

/** Values that follow an option in a sentence, and look like its next word. */
const WORD_VALUES = new Set(["none", "all", "off", "tab", "space"]);

/** A user's value in quotes, or an option and the word after it. */
const QUOTED_OR_OPTION =
  /(?<![\p{L}\d])".*?"(?![\p{L}\d])|(?<![^\s(])--([a-z][a-z-]*)( (?:'(?:[^']|'\\'')*'(?!\\)|[^\s"]*[^\s".,;:)]))?/gu;
const IMPORT_ID = /(?<=\b[Ii]mport [0-9a-f]{8})-[0-9a-f-]{27}\b/g;
const IMPORT_TIME = /(?<=\b(?:loaded it|started) at )[\d-]{10}T[\d:]{8}Z/g;
const HELD = /\uE000(\d+)\uE001/g;
const SENTENCE = /[^\n]+?(?:[.?](?: |$)|$)/gm;
const COMMAND =
  /\bThe \w+ command\b|(?<!\S)-c also\b|\bloadbay (?:import|check|inspect|export|tables|describe|history|rejects|fix|retry|undo|connection)\b/;
const ANSWERS = / Answer with (.*)\.$/gm;

/**
 * The server words its messages for the command line. This names the app's controls in place of options, and drops
 * sentences that only point to a command. Users' values, which are in quotes, stay as they are.
 */
export function plainWords(message: string): string {
  const held: string[] = [];
  const hold = (text: string) => `\uE000${held.push(text) - 1}\uE001`;
  return message
    .replace(/ Pick with --sheet NAME, or take them all with --sheet all\.$/, "")
    .replace(QUOTED_OR_OPTION, (found, name?: string, next: string = "") => {
      if (name === undefined) return hold(found);
      if (!isOption(name)) return OTHER_OPTIONS.has(name) ? `${OTHER_OPTIONS.get(name) ?? ""}${next}` : found;
      return isValue(name, next.slice(1)) ? hold(control(name, next.slice(1))) : hold(control(name, "")) + next;
    })
    .replace(
      ANSWERS,
      (_, answers: string) => ` You can ${answers.replace(/\uE000\d+\uE001 \((.*?)\)(?= or \uE000|$)/g, "$1")}.`,
    )
    .replace(/a file that (?:this version's )?loadbay recipe wrote/g, "a recipe that was downloaded from a table")
    .replace(IMPORT_ID, "")
    .replace(IMPORT_TIME, dateTime)
    .replace(SENTENCE, (sentence) => (COMMAND.test(sentence) ? "" : sentence))
    .replace(HELD, (found, index: string) => held[Number(index)] ?? found)
    .trim();
}

/** The choice with which a message ends a sentence, as in "If it means no value, add --null NA." */
export function suggestionsIn(message: string): { option: string; value: string }[] {
  return [...message.matchAll(QUOTED_OR_OPTION)].flatMap(({ 0: found, 1: option, 2: next, index }) =>
    option && next && /^\.(\s|$)/.test(message.slice(index + found.length))
      ? { option, value: unquoted(next.slice(1)) }
      : [],
  );
}

function unquoted(argument: string): string {
  return argument.replace(/^'(.*)'$/, "$1").replaceAll("'\\''", "'");
}

function isValue(option: string, word: string): boolean {
  return (
    /^[\d'A-Z]|=/.test(word) ||
    WORD_VALUES.has(word) ||
    choicesOf(option).some(({ value }) => value === word) ||
    (option === "round" && word !== "" && word !== "cannot")
  );
}

function control(option: string, argument: string): string {
  // Capitals stand for what the user would type, and the control makes that plain.
  const value = unquoted(argument)
    .replace(/^(COLUMN|HEADER)=/, "")
    .replace(/^(COLUMNS?|VALUE|NAME|N)$/, "");
  const equals = value.lastIndexOf("=");
  if (value === "") return `“${optionLabel(option)}”`;
  if (equals < 0) return `“${optionLabel(option)}: ${valueLabel(option, value)}”`;
  return `“${optionLabel(option)}: ${valueLabel(option, value.slice(equals + 1))}” for ${value.slice(0, equals)}`;
}

/** What to tell the user about anything that was thrown, or about a report's `error`. */
export function errorWords(error: unknown): string {
  const message = typeof error === "object" && error !== null && "message" in error ? error.message : error;
  return (typeof message === "string" && plainWords(message)) || "Something went wrong.";
}
