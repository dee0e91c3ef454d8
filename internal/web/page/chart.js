// The table of "nqueens compare", under the race.

import { algorithmLabel, idea } from "./algorithm.js";
import { request, setup } from "./api.js";
import { byId, digits, html } from "./dom.js";
import { sentences, t } from "./language.js";
import { isAborted, messageOf } from "./status.js";

/** @import { Comparison, ComparisonRow } from "./api.js" */

const table = byId("race-chart", HTMLTableElement);
const note = byId("race-chart-note", HTMLElement);
const rounded = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
/** @type {Map<number, Comparison>} */
const measured = new Map();

/** @param {number} n */
export function clearChart(n) {
  byId("race-chart-title", HTMLElement).textContent = t("All algorithms on {0} × {0}", n);
  table.replaceChildren();
  note.textContent = t("Timing every algorithm…");
}

/**
 * @param {number} n
 * @param {AbortSignal} signal
 */
export async function showChart(n, signal) {
  clearChart(n);
  try {
    /** @type {Comparison} */
    const comparison = measured.get(n) ?? (await request("compare", { query: { n }, signal }));
    measured.set(n, comparison);
    const { algorithms, bars, baseline, timeout_seconds: timeout } = comparison;
    const columns = [t("Algorithm"), t("Time, log scale"), t("Speed-up"), t("Work done"), t("Tried"), t("Solutions")];
    table.replaceChildren(
      html("thead", {}, html("tr", {}, ...columns.map((name) => html("th", { scope: "col" }, name)))),
      html("tbody", {}, ...algorithms.map((row, i) => tableRow(row, bars[i], timeout, columns))),
    );
    note.textContent = sentences(
      t("Timed just now on one thread, with nobody watching the steps."),
      baseline ? t("Speed-ups are against {0}.", baseline) : "",
      t("The last row, checkerboard, is the method of nqueens count."),
      t("It counts solutions without visiting each, which pays off only on larger boards."),
    );
  } catch (error) {
    if (isAborted(error)) return;
    const again = html("button", { type: "button" }, t("Try again"));
    again.addEventListener("click", () => showChart(n, signal));
    note.replaceChildren(t("No chart: {0}", messageOf(error)), " ", again);
  }
}

/**
 * @param {ComparisonRow} row
 * @param {number} length of its bar, up to 1
 * @param {number} timeout
 * @param {string[]} columns on a narrow screen, each figure stands beside its column's name
 */
function tableRow(row, length, timeout, columns) {
  const ideas = setup.algorithms.filter((a) => a.name === row.algorithm).map(idea);
  const name = html("th", { scope: "row" }, algorithmLabel(row.algorithm), ...ideas);
  if (row.status !== "done") {
    const why = row.status === "timeout"
      ? t("not finished after {0} s", timeout)
      : t("too slow to try past n = {0}", row.max_n);
    return html("tr", {}, name, html("td", { class: "note", colspan: 5 }, why));
  }
  const bar = html("span", { class: "bar" });
  bar.style.setProperty("--length", String(length));
  const count = (/** @type {string | undefined} */ text) => (text === undefined ? "–" : digits(Number(text)));
  const tries = Number(row.tries);
  const figures = [
    row.speedup ? `${rounded.format(row.speedup)}×` : "–",
    count(row.work),
    !row.tried ? "–" : row.tried === "boards" ? t("{0} {0|board|boards}", tries) : t("{0} {0|square|squares}", tries),
    count(row.solutions),
  ];
  const time = html("td", {}, bar, duration(row.seconds ?? 0));
  return html("tr", {}, name, time, ...figures.map((figure, i) => html("td", { "data-name": columns[i + 2] }, figure)));
}

/** @param {number} seconds */
function duration(seconds) {
  const power = Math.max(0, Math.min(3, Math.ceil(-Math.log10(Number(seconds.toPrecision(3))) / 3)));
  return `${rounded.format(seconds * 1000 ** power)} ${["s", "ms", "µs", "ns"][power]}`;
}
