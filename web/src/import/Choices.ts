import type { Answer, FileField, Options } from "./model";

/** A table's rules outlast its recipe, so they are overridden and never dropped. */
const RULES = ["null-limit", "append-only"];
const FLAGS_BY_COLUMN = ["skip-column", "trim"];
const BY_FILE_COLUMN = [
  ...FLAGS_BY_COLUMN,
  ...["type", "rename", "date-order", "decimal", "null-limit", "map", "if-empty", "factor", "round", "skip-rows"],
];
const BY_COLUMN = [...BY_FILE_COLUMN, "constant", "permanent-constant"];
const ADDED_TO = [...BY_COLUMN, "null"];

/** An option's text, cut into the column that it names and the rest. */
function split(option: string, text: string): { column?: string; value: string } {
  if (option === "trim" && text === "all") return { value: "" };
  const cut = FLAGS_BY_COLUMN.includes(option) ? -1 : text.indexOf(option === "map" ? ":" : "=");
  if (cut >= 0) return { column: text.slice(0, cut), value: text.slice(cut + 1) };
  return ["date-order", "decimal", "null-limit"].includes(option) ? { value: text } : { column: text, value: "" };
}

function essence(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/**
 * A draft's own options, laid over those that its table remembers. It never changes: each edit gives new choices.
 * Taking back a remembered choice sends the rest of the recipe along, in place of the table's.
 */
export class Choices {
  readonly own: Options;
  private readonly remembered: Options;
  /** By file column, the name of the table's column that it fills. An option may use either. */
  private readonly references: Map<string, string>;

  constructor(own: Options, remembered: Options = {}, references = new Map<string, string>()) {
    this.own = own;
    this.remembered = remembered;
    this.references = references;
  }

  private withOwn(changes: Options): Choices {
    const own = Object.entries({ ...this.own, ...changes }).filter(([, texts]) => texts.length > 0);
    return new Choices(Object.fromEntries(own), this.remembered, this.references);
  }

  /** The server's answer lags behind an edit, so a recipe that the draft carries is read from the draft. */
  private get recipe(): Options {
    if (!this.own["forget-recipe"]) return this.remembered;
    const rules = Object.entries(this.remembered).filter(([name]) => RULES.includes(name));
    const carried = JSON.parse(this.own.recipe?.[0] ?? "{}") as { options?: Options };
    return { ...Object.fromEntries(rules), ...carried.options };
  }

  all(option: string): string[] {
    return [...(this.recipe[option] ?? []), ...(this.own[option] ?? [])];
  }

  get(option: string): string | undefined {
    return this.all(option).at(-1);
  }

  has(option: string): boolean {
    return this.all(option).length > 0;
  }

  /** Drops the texts that `goes` picks, and adds others. */
  edit(option: string, goes: (text: string) => boolean, ...added: string[]): Choices {
    const { recipe } = this;
    const stays = (text: string) => !goes(text);
    const changes: Options = { [option]: [...(this.own[option] ?? []).filter(stays), ...added] };
    if (!RULES.includes(option) && recipe[option]?.some(goes)) {
      const kept = Object.entries({ ...recipe, [option]: recipe[option].filter(stays) });
      const options = Object.fromEntries(kept.filter(([name, texts]) => texts.length > 0 && !RULES.includes(name)));
      Object.assign(changes, { "forget-recipe": ["true"], recipe: [JSON.stringify({ recipe: 1, options })] });
    }
    return this.withOwn(changes);
  }

  /** With no text, or false, the option goes back to being detected or to its default. */
  set(option: string, text: string | boolean | undefined): Choices {
    return this.edit(option, () => true, ...(text ? [String(text)] : []));
  }

  /** Drops the draft's own choices of these options. */
  without(...options: string[]): Choices {
    return this.withOwn(Object.fromEntries(options.map((option) => [option, []])));
  }

  private names(given: string | undefined, column: string | undefined): boolean {
    if (given === undefined || column === undefined || this.references.has(given)) return given === column;
    return essence(given) === essence(column) || given === this.references.get(column);
  }

  /** An option's values for one column or, with no column, for all. */
  allFor(option: string, column?: string): string[] {
    return this.all(option)
      .map((text) => split(option, text))
      .filter((entry) => this.names(entry.column, column))
      .map(({ value }) => value);
  }

  getFor(option: string, column?: string): string | undefined {
    return this.allFor(option, column).at(-1);
  }

  /** The empty string sets an option that needs only its column. */
  setFor(option: string, column: string | undefined, ...values: (string | undefined)[]): Choices {
    const joint = option === "map" ? ":" : "=";
    const isBare = (value: string) => value === "" && option !== "skip-rows";
    const texts = values
      .filter((value) => value !== undefined)
      .map((value) => (column === undefined ? value : isBare(value) ? column : column + joint + value));
    return this.edit(option, (text) => this.names(split(option, text).column, column), ...texts);
  }

  /** A question's answer, or a remedy. */
  answer({ option, value = "true" }: Answer): Choices {
    return ADDED_TO.includes(option) ? this.edit(option, (text) => text === value, value) : this.set(option, value);
  }

  withdraw({ option, value = "true" }: Answer): Choices {
    return this.withOwn({ [option]: (this.own[option] ?? []).filter((text) => text !== value) });
  }

  holds({ option, value = "true" }: Answer): boolean {
    return this.own[option]?.includes(value) ?? false;
  }

  /** Drops the choices about columns that the file no longer has, now that it is read in another way. */
  onlyFor(fields: FileField[]): Choices {
    const renamed = fields.flatMap(({ reference }) => this.allFor("rename", reference));
    const known = new Set([...fields.map(({ reference }) => reference), ...renamed].map(essence));
    const isKnown = (option: string, text: string) => {
      const { column } = split(option, text);
      return column === undefined || known.has(essence(column));
    };
    return this.withOwn(
      Object.fromEntries(
        BY_FILE_COLUMN.map((option) => [option, (this.own[option] ?? []).filter((text) => isKnown(option, text))]),
      ),
    );
  }
}
