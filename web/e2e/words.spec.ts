import { expect, test } from "@playwright/test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { optionWords } from "../src/words/optionWords";
import { plainWords, suggestionsIn } from "../src/words/plainWords";
import { ROOT } from "./harness";

test("every option of the server has plain words", () => {
  const namesIn = (file: string, pattern: RegExp) =>
    [...readFileSync(join(ROOT, file), "utf8").matchAll(pattern)].map((found) => found[1]);
  const names = [
    ...namesIn("core/src/main/java/dev/loadbay/core/option/Option.java", /Group\.\w+,\s*"([a-z-]+)"/g),
    ...namesIn(
      "workspace/src/main/java/dev/loadbay/workspace/service/ServerLimits.java",
      /public static final String \w+ = "([a-z-]+)"/g,
    ),
  ];
  expect(Object.keys(optionWords).sort()).toEqual(names.sort());
});

test("messages name controls, and leave users' values alone", () => {
  const rewritten = {
    "To load the good rows, use --bad-rows skip.": "To load the good rows, use “Bad rows: Keep as rejects”.",
    "To keep it as written, use --type COLUMN=text.": "To keep it as written, use “Type: text”.",
    "Use --type 'Unit price=text'.": "Use “Type: text” for Unit price.",
    "To accept the loss, use --round price.": "To accept the loss, use “Round: price”.",
    "It is text, so --factor and --round cannot apply.": "It is text, so “Multiply by” and “Round” cannot apply.",
    "It is past --max-rejects 2.5%, so it stops.": "It is past “Most rejects allowed: 2.5%”, so it stops.",
    "It is too long (--max-row-size).": "It is too long (“Longest row”).",
    "Which order? Answer with --date-order dmy (read 3 April) or --date-order mdy (read 4 March).":
      "Which order? You can read 3 April or read 4 March.",
    "The connection a.b is locked. To unlock it: loadbay connection unlock a.b": "The connection a.b is locked.",
    'Line 2: "use --mode upsert. Or loadbay undo 1." is not a number.':
      'Line 2: "use --mode upsert. Or loadbay undo 1." is not a number.',
    "Column a--key has --no-such thing.\nSecond line.": "Column a--key has --no-such thing.\nSecond line.",
  };
  for (const [message, plain] of Object.entries(rewritten)) expect.soft(plainWords(message)).toBe(plain);
  expect(suggestionsIn(`"use --header 2." is text. Name it with --null to skip it, or add --null 'n a'.`)).toEqual([
    { option: "null", value: "n a" },
  ]);
});
