import { strToU8, zipSync } from "fflate";

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const RELATED = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const PACKAGE = "http://schemas.openxmlformats.org/package/2006";

export interface Sheet {
  name: string;
  hidden?: boolean;
  rows: (string | number)[][];
}

function sheetXml({ rows }: Sheet): string {
  const cell = (value: string | number) =>
    typeof value === "number" ? `<c><v>${value}</v></c>` : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  const lastColumn = String.fromCharCode(64 + (rows.at(-1)?.length ?? 1));
  const data = rows.map((row, index) => `<row r="${index + 1}">${row.map(cell).join("")}</row>`).join("");
  return `<worksheet ${MAIN}><dimension ref="A1:${lastColumn}${rows.length}"/><sheetData>${data}</sheetData></worksheet>`;
}

export function zip(files: Record<string, string>): Buffer {
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)]))));
}

/** An xlsx file of plain words and numbers. */
export function workbook(sheets: Sheet[]): Buffer {
  const links = (targets: [type: string, path: string][]) =>
    `<Relationships xmlns="${PACKAGE}/relationships">${targets
      .map(([type, path], index) => `<Relationship Id="r${index}" Type="${RELATED}/${type}" Target="${path}"/>`)
      .join("")}</Relationships>`;
  const listed = sheets.map(
    ({ name, hidden }, index) =>
      `<sheet name="${name}" sheetId="${index + 1}" r:id="r${index}" state="${hidden ? "hidden" : "visible"}"/>`,
  );
  return zip({
    "[Content_Types].xml": `<Types xmlns="${PACKAGE}/content-types"><Default Extension="xml" ContentType="application/xml"/></Types>`,
    "_rels/.rels": links([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${RELATED}"><sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": links(sheets.map((_, index) => ["worksheet", `worksheets/sheet${index}.xml`])),
    ...Object.fromEntries(sheets.map((sheet, index) => [`xl/worksheets/sheet${index}.xml`, sheetXml(sheet)])),
  });
}
