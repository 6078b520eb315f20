import { formatChoices, server } from "../../api";
import { alignmentOf, Field, Select, TextInput } from "../../ui";
import { choicesOf, optionLabel, valueLabel } from "../../words";
import { readingOf } from "../model";
import { ChoiceSetting, FlagSetting, TextSetting } from "../settings";
import { More, Section } from "../StepLayout";
import type { StepProps } from "../useWizard";

const ENCODINGS = Object.entries({
  "UTF-8": "UTF-8",
  "UTF-16LE": "UTF-16 LE",
  "UTF-16BE": "UTF-16 BE",
  "windows-1252": "Windows-1252",
  "windows-1250": "Windows-1250, Central European",
  "windows-1251": "Windows-1251, Cyrillic",
  "windows-1253": "Windows-1253, Greek",
  "windows-1254": "Windows-1254, Turkish",
  "windows-1255": "Windows-1255, Hebrew",
  "windows-1256": "Windows-1256, Arabic",
  "windows-1257": "Windows-1257, Baltic",
  "ISO-8859-1": "ISO-8859-1",
  "ISO-8859-2": "ISO-8859-2",
  "ISO-8859-15": "ISO-8859-15",
  "x-MacRoman": "Mac Roman",
  IBM850: "DOS 850",
  Shift_JIS: "Shift-JIS",
  GB18030: "GB18030",
  Big5: "Big5",
  "EUC-KR": "EUC-KR",
}).map(([value, label]) => ({ value, label }));

const SEPARATORS = Object.entries({ ",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Pipe", " ": "Space" }).map(
  ([value, label]) => ({ value, label }),
);
const QUOTES = Object.entries({ '"': "Double quote", "'": "Apostrophe", none: "None" }).map(([value, label]) => ({
  value,
  label,
}));

/** Each setting that was detected, with the means to choose another. */
export function ReadSettings({ wizard, review }: StepProps) {
  const read = readingOf(review);
  const format = wizard.choices.get("format") ?? read.format;
  const isText = format === undefined || format === "csv" || format === "tsv";
  const isSheet = format?.startsWith("xls") ?? false;
  const isJson = format?.endsWith("json") ?? false;
  const reading = { wizard, rethinks: true };
  const headers = [...review.above, ...review.written.slice(0, 30)].map(({ line }) => ({
    value: String(line),
    label: `Row ${line}`,
  }));
  return (
    <>
      <Section title="How it is read">
        <ChoiceSetting
          {...reading}
          option="format"
          options={formatChoices(server.get().reads)}
          detected={read.format ?? ""}
        />
        {(isText || isJson) && (
          <ChoiceSetting {...reading} option="encoding" options={ENCODINGS} detected={read.encoding ?? ""} />
        )}
        {isText && (
          <ChoiceSetting {...reading} option="delimiter" options={SEPARATORS} detected={read.delimiter ?? ""} />
        )}
        {isText && (
          <ChoiceSetting
            {...reading}
            option="quote"
            options={QUOTES}
            detected={read.quote === "" ? "none" : (read.quote ?? "")}
          />
        )}
        {(isText || isSheet) && (
          <ChoiceSetting
            {...reading}
            option="header"
            options={[{ value: "none", label: "No header" }, ...headers]}
            detected={String(read.header ?? "")}
          />
        )}
        {read.header === "none" && <TextSetting {...reading} option="columns" placeholder="id, name, amount" />}
        {isJson && <TextSetting {...reading} option="json-path" placeholder={read.jsonPath ?? "The whole file"} />}
        {isJson && <FlagSetting {...reading} option="flatten" />}
        <Notation wizard={wizard} review={review} option="date-order" />
        <Notation wizard={wizard} review={review} option="decimal" />
      </Section>
      <More title="More settings">
        <Field label={optionLabel("null")} hint="With commas between.">
          <TextInput
            value={wizard.choices.all("null").join(", ")}
            placeholder="NA, null"
            onCommit={(text) =>
              wizard.edit((choices) =>
                choices.edit(
                  "null",
                  () => true,
                  ...text
                    .split(",")
                    .map((word) => word.trim())
                    .filter(Boolean),
                ),
              )
            }
          />
        </Field>
        <ChoiceSetting wizard={wizard} option="empty-text" />
        <TextSetting
          wizard={wizard}
          option="timezone"
          placeholder="Europe/Rome"
          hint="For times without a zone that are stored as instants."
        />
        {(isText || isSheet) && <TextSetting wizard={wizard} option="skip-footer" placeholder="Detect" />}
        {isSheet && <ChoiceSetting wizard={wizard} option="merged-cells" detected="" />}
        {isText && (
          <>
            <ChoiceSetting wizard={wizard} option="short-rows" />
            <TextSetting {...reading} option="delimiter" label="Another separator" placeholder="One character" />
            <ChoiceSetting {...reading} option="escape" detected={read.escape ?? "double"} />
            <ChoiceSetting {...reading} option="separator-spaces" detected={read.separatorSpaces ?? "keep"} />
          </>
        )}
        <FlagSetting {...reading} option="all-text" />
      </More>
    </>
  );
}

/** The date order or the decimal mark, for all columns at once. Single columns have theirs on the Map screen. */
function Notation({ wizard, review, option }: StepProps & { option: "date-order" | "decimal" }) {
  const { columns } = review.report;
  const usualMark = columns.some(({ type }) => alignmentOf(type) === "right") ? "point" : undefined;
  const found =
    option === "decimal"
      ? (columns.find(({ decimal }) => decimal)?.decimal ?? usualMark)
      : columns.find(({ dateOrder }) => dateOrder)?.dateOrder;
  const chosen = wizard.choices.getFor(option);
  return (
    <Field label={optionLabel(option)}>
      <Select
        value={chosen ?? ""}
        options={[
          { value: "", label: found && !chosen ? `${valueLabel(option, found)} (detected)` : "Detect" },
          ...choicesOf(option),
        ]}
        onChange={(value) => wizard.edit((choices) => choices.set(option, value))}
      />
    </Field>
  );
}
