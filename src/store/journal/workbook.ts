// A period as an Excel workbook, whose dates and numbers mean the same in every language.
// It is written as the journal is read, so its memory does not grow with the period.
import { printable } from '../../common/printable.ts';
import type { Entry } from '../../scores/entry.ts';
import { zipOf, type ZipEntry } from '../zip.ts';
import { CSV_COLUMNS, REPORT_TABLES, type CsvTable } from './csv-tables.ts';
import { roundRows, rowsOf } from './csv.ts';
import type { Summary } from './scores.ts';

/** Excel opens no sheet of over 2 ** 20 rows. Two are kept for the heading and for `TOO_MANY`. */
const MAX_ROWS = 2 ** 20 - 2;
const TOO_MANY = 'A sheet holds no more rows. Choose a shorter period, or take the rounds as CSV.';
const DAY_MS = 86_400_000;
const EXCEL_EPOCH = Date.UTC(1899, 11, 30);

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const SHEETS = REPORT_TABLES.map(([table, title], index) => {
  return { table, title, id: index + 1, path: `worksheets/sheet${index + 1}.xml` };
});

/** Places in `cellXfs`. */
const STYLE = { plain: 0, heading: 1, percent: 2, day: 3, at: 4 };
const STYLES = `<styleSheet ${MAIN}>
<numFmts><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/><numFmt numFmtId="165" formatCode="yyyy-mm-dd hh:mm:ss"/></numFmts>
<fonts><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs>
<cellXfs><xf/><xf fontId="1" applyFont="1"/>${[9, 164, 165].map((id) => `<xf numFmtId="${id}" applyNumberFormat="1"/>`).join('')}</cellXfs>
<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;

function relations(links: readonly (readonly [type: string, target: string])[]): string {
  const each = links.map(
    ([type, target], index) =>
      `<Relationship Id="r${index + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${each.join('')}</Relationships>`;
}

const FIXED_PARTS = {
  '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>
<Override PartName="/xl/styles.xml" ContentType="${TYPE}.styles+xml"/>
${SHEETS.map(({ path }) => `<Override PartName="/xl/${path}" ContentType="${TYPE}.worksheet+xml"/>`).join('')}</Types>`,
  '_rels/.rels': relations([['officeDocument', 'xl/workbook.xml']]),
  'xl/_rels/workbook.xml.rels': relations([
    ...SHEETS.map(({ path }) => ['worksheet', path] as const),
    ['styles', 'styles.xml'],
  ]),
  'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}"><bookViews><workbookView/></bookViews><sheets>
${SHEETS.map(({ title, id }) => `<sheet name="${title}" sheetId="${id}" r:id="r${id}"/>`).join('')}</sheets></workbook>`,
  'xl/styles.xml': STYLES,
};

function textCell(text: string, style = STYLE.plain): string {
  const escaped = printable(text)
    // Excel would read _x0041_ as A, and XML has no place for the last two characters.
    .replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_')
    .replace(/[\uFFFE\uFFFF]/g, '\uFFFD')
    .replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return `<c s="${style}" t="inlineStr"><is><t xml:space="preserve">${escaped}</t></is></c>`;
}

function cellOf(column: string, value: unknown): string {
  if (typeof value === 'boolean') return `<c t="b"><v>${Number(value)}</v></c>`;
  if (typeof value === 'number') {
    return `<c s="${column === 'shareFinished' ? STYLE.percent : STYLE.plain}"><v>${value}</v></c>`;
  }
  if (typeof value !== 'string') return '<c/>';
  if (column === 'at' || column === 'day') {
    // Excel has no time zones, so it is given the time that the venue's clock showed.
    const date = new Date(column === 'at' ? `${value.slice(0, 19)}Z` : value);
    const days = (date.getTime() - EXCEL_EPOCH) / DAY_MS;
    if (date.getUTCFullYear() > 1900) return `<c s="${STYLE[column]}"><v>${days}</v></c>`;
  }
  return textCell(value);
}

async function* sheetOf(
  table: CsvTable,
  batches: AsyncIterable<readonly object[]>,
  nameOf: (gameId: string) => string,
): AsyncGenerator<Uint8Array> {
  const names = CSV_COLUMNS[table];
  yield Buffer.from(`<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<cols><col min="1" max="${names.length}" width="20" customWidth="1"/></cols>
<sheetData><row>${names.map((name) => textCell(name, STYLE.heading)).join('')}</row>`);
  const shown = (name: string, value: unknown): unknown =>
    name === 'game' && typeof value === 'string' ? nameOf(value) : value;
  const rowOf = (row: object): string =>
    `<row>${names.map((name) => cellOf(name, shown(name, Reflect.get(row, name)))).join('')}</row>`;
  let room = MAX_ROWS;
  for await (const rows of batches) {
    yield Buffer.from(rows.slice(0, room).map(rowOf).join(''));
    room -= rows.length;
    if (room < 0) break;
  }
  yield Buffer.from(
    `${room < 0 ? `<row>${textCell(TOO_MANY)}</row>` : ''}</sheetData></worksheet>`,
  );
}

/** Has a sheet for each of the report's tables, with the columns of its CSV, and games by name. */
export function workbookOf(
  summary: Summary,
  entries: () => AsyncIterable<readonly Entry[]>,
  nameOf: (gameId: string) => string,
): AsyncIterable<Uint8Array> {
  const rows = rowsOf(summary);
  async function* batchesOf(table: CsvTable): AsyncGenerator<readonly object[]> {
    if (table !== 'games' && table !== 'abandoned') yield rows[table];
    else for await (const batch of entries()) yield roundRows(table, batch);
  }
  const parts = new Map<string, ZipEntry>();
  for (const [name, xml] of Object.entries(FIXED_PARTS)) {
    parts.set(name, { chunks: [Buffer.from(xml)] });
  }
  for (const { table, path } of SHEETS) {
    parts.set(`xl/${path}`, { chunks: sheetOf(table, batchesOf(table), nameOf) });
  }
  return zipOf(parts);
}
