import { join } from "node:path";
import { bash, type Step, write } from "../driver";

/** One quarter's sales, as three shops' programs saved them. */
export const sales = {
  "North shop.csv": '\ufeffMonth,Sales,Note\r\nJanuary,"1,200.50",\r\n\r\nFebruary,980,snow\r\nMarch,"1,410",\r\n',
  "Zürich (final) v2.csv": "Monat;Umsatz;Notiz\nJanuar;1.530,00;Café\nFebruar;1.720,25;\nMärz;1.655;\n",
  "web export.tsv": Buffer.from("\ufeffmonth\tsales\njan\t 640\nfeb\t815 \nfeb\t815 \nmar\t1290\n", "utf16le"),
};

const program = String.raw`const fs = require("fs");
const rows = (file, encoding) => [...new Set(fs.readFileSync(file, encoding).split(/\r?\n/).slice(1).filter(Boolean))];
const shops = [
  rows("North shop.csv", "utf8").map((row) => row.match(/,"?([\d,.]+)/)[1].replaceAll(",", "")),
  rows("Zürich (final) v2.csv", "utf8").map((row) => row.split(";")[1].replace(".", "").replace(",", ".")),
  rows("web export.tsv", "utf16le").map((row) => row.split("\t")[1]),
];
const totals = ["January", "February", "March"].map((month, n) => [month, shops.reduce((sum, shop) => sum + +shop[n], 0)]);
const bar = ([month, total], n) =>
  '<rect x="' + (40 + n * 150) + '" y="' + (220 - total / 25) + '" width="100" height="' + total / 25 + '" fill="#2a9d8f"/>' +
  '<text x="' + (90 + n * 150) + '" y="' + (212 - total / 25) + '">' + total.toFixed(2) + "</text>" +
  '<text x="' + (90 + n * 150) + '" y="242">' + month + "</text>";
fs.mkdirSync("Report");
fs.writeFileSync("Report/chart.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="480" height="260" font-family="sans-serif" font-size="14" text-anchor="middle">' + totals.map(bar).join("") + "</svg>");
fs.writeFileSync("Report/totals.csv", "Month,Sales\n" + totals.join("\n"));
fs.writeFileSync("Report/report.md", "# Sales, first quarter\n\nSales rose every month.\n\n![Sales by month](chart.svg)\n\n| Month | Sales |\n| --- | ---: |\n" +
  totals.map(([month, total]) => "| " + month + " | " + total.toFixed(2) + " |\n").join("") + "\nThe figures are in [a spreadsheet](totals.csv).\n");
`;

export const makeTheReport = (folder: string): Step[] => [
  {
    ...bash("head *.csv *.tsv | tr -d '\\0'", "Read the three spreadsheets"),
    text: "I'll see how each one is laid out.",
  },
  {
    ...write(join(folder, "combine.js"), program),
    text: "They write months and amounts in three different ways, so I'll bring them into one form before adding up.",
  },
  bash("node combine.js && rm combine.js", "Add up the sales and draw the chart"),
  {
    text: `Sales rose every month, from 3,370.50 in January to 4,355.00 in March.

![Sales by month](Report/chart.svg)

The web export listed February twice, so I counted it once. The report is in \`Report/report.md\`, and your three spreadsheets are unchanged.`,
  },
];
