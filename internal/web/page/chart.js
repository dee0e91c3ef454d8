// The table of "nqueens compare", under the race.

import { isAborted, messageOf } from "./alert.js";
import { Latest, request } from "./api.js";
import { byId, digits, html } from "./dom.js";

/** @import { Comparison, ComparisonRow } from "./api.js" */

const table = byId("race-chart", HTMLTableElement);
const note = byId("race-chart-note", HTMLElement);
const columns = ["Algorithm", "Time, log scale", "Speed-up", "Work", "Tried", "Solutions"];
const rounded = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });

export class Chart {
  #latest = new Latest();
  /** @type {Map<number, Comparison>} */
  #measured = new Map();

  /** @param {number} n */
  async show(n) {
    const signal = this.#latest.next();
    byId("race-chart-title", HTMLElement).textContent = `All algorithms on ${n} × ${n}`;
    table.replaceChildren();
    note.textContent = "Timing every algorithm…";
    try {
      /** @type {Comparison} */
      const comparison = this.#measured.get(n) ?? (await request("compare", { query: { n }, signal }));
      this.#measured.set(n, comparison);
      table.replaceChildren(
        html("thead", {}, html("tr", {}, ...columns.map((name) => html("th", { scope: "col" }, name)))),
        html("tbody", {}, ...comparison.algorithms.map((row, i) => tableRow(row, comparison.bars[i], comparison.timeout_seconds))),
      );
      note.textContent = `Timed just now on one thread, with nobody watching the steps. Speed-ups are against ${comparison.baseline}.`;
    } catch (error) {
      if (!isAborted(error)) note.textContent = `No chart: ${messageOf(error)}`;
    }
  }

  close() {
    this.#latest.abort();
  }
}

/**
 * @param {ComparisonRow} row
 * @param {number} length of its bar, up to 1
 * @param {number} timeout
 */
function tableRow(row, length, timeout) {
  const name = html("th", { scope: "row" }, row.algorithm);
  if (row.status !== "done") {
    const why = row.status === "timeout" ? `not finished after ${timeout} s` : `too slow to try past n = ${row.max_n}`;
    return html("tr", {}, name, html("td", { class: "note", colspan: columns.length - 1 }, why));
  }
  const bar = html("span", { class: "bar" });
  bar.style.setProperty("--length", String(length));
  const count = (/** @type {string | undefined} */ text) => (text === undefined ? "–" : digits(Number(text)));
  const figures = [`${rounded.format(row.speedup ?? 1)}×`, count(row.work), `${count(row.tries)} ${row.tried ?? ""}`, count(row.solutions)];
  return html("tr", {}, name, html("td", {}, bar, duration(row.seconds ?? 0)), ...figures.map((figure) => html("td", {}, figure)));
}

/** @param {number} seconds */
function duration(seconds) {
  const power = Math.max(0, Math.min(3, Math.ceil(-Math.log10(seconds) / 3)));
  return `${rounded.format(seconds * 1000 ** power)} ${["s", "ms", "µs", "ns"][power]}`;
}
