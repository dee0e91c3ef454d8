// An algorithm's own variables, with the ones that the step reads or writes outlined.

import { html, range } from "./dom.js";

/** @import { Algorithm, Frame } from "./api.js" */

/**
 * @param {HTMLElement} panel
 * @param {Algorithm} algorithm
 * @param {number} n
 * @param {Frame} frame
 */
export function drawState(panel, algorithm, n, { state = {}, square, queens }) {
  const [row, col] = square ?? [NaN, NaN];
  const { attacked, cols, diag = "", anti = "", free } = state;
  if (attacked) {
    const rows = attacked.map((bits, r) => cells(bits, r === row ? col : NaN, "×", ""));
    const label = attacked.map((bits, r) => `row ${r}: ${setIn(bits)}`).join("; ");
    const map = html("div", { class: "map", role: "img", "aria-label": `Attacked columns of ${label}` }, ...rows);
    panel.replaceChildren(heading("attacked", "[row*n + col]"), map);
  } else if (!cols) {
    const list = range(n).map((i) => html("li", { class: i < queens.length ? "set" : "" }, i < queens.length ? `(${queens[i]})` : "–"));
    panel.replaceChildren(heading("queens", "(row,col)"), html("ol", { class: "queens" }, ...list),
      html("p", { class: "note" }, "It keeps nothing else, so each test compares queens."));
  } else if (free) {
    const masks = Object.entries({ cols, diag, anti, free }).map(([name, bits]) => variable(name, hex(bits), bits, col, "1", "0"));
    panel.replaceChildren(...masks);
  } else {
    /** @type {[string, string, string, number][]} */
    const lines = [["cols", "col", cols, col], ["diag", "row − col + n − 1", diag, row - col + n - 1], ["anti", "row + col", anti, row + col]];
    panel.replaceChildren(...lines.map(([name, formula, bits, index]) => {
      const where = square ? `${formula} = ${index}` : formula;
      return algorithm.name === "bitset"
        ? variable(name, `${hex(bits)}, bit ${where}`, bits, index, "1", "0")
        : variable(name, `[${where}]`, bits, index, "T", "·");
    }));
  }
}

/**
 * @param {string} name
 * @param {string} detail
 */
function heading(name, detail) {
  return html("p", { class: "name" }, html("b", {}, name), ` ${detail}`);
}

/**
 * @param {string} name
 * @param {string} detail
 * @param {string} bits
 * @param {number} current
 * @param {string} on
 * @param {string} off
 */
function variable(name, detail, bits, current, on, off) {
  const row = cells(bits, current, on, off);
  row.role = "img";
  row.ariaLabel = `set: ${setIn(bits)}`;
  return html("div", { class: "variable" }, heading(name, detail), row);
}

/**
 * @param {string} bits 0s and 1s, index 0 first
 * @param {number} current
 * @param {string} on
 * @param {string} off
 */
function cells(bits, current, on, off) {
  const style = (/** @type {number} */ i) => `${bits[i] === "1" ? "set" : ""} ${i === current ? "current" : ""}`;
  return html("div", { class: "cells" }, ...[...bits].map((bit, i) => html("span", { class: style(i) }, bit === "1" ? on : off)));
}

/** @param {string} bits */
function setIn(bits) {
  return range(bits.length).filter((i) => bits[i] === "1").join(", ") || "none";
}

/** @param {string} bits the lowest first */
function hex(bits) {
  return `= 0x${parseInt([...bits].reverse().join(""), 2).toString(16)}`;
}
