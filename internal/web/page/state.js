// An algorithm's own variables, with the ones that the step reads or writes outlined.

import { html, range } from "./dom.js";
import { t } from "./language.js";

/** @import { Algorithm, Frame, Square } from "./api.js" */

/**
 * @param {HTMLElement} panel
 * @param {Algorithm} algorithm
 * @param {number} n
 * @param {Frame} frame
 */
export function drawState(panel, algorithm, n, { state = {}, square, queens }) {
  const [row, col] = square ?? [NaN, NaN];
  const { attacked, remaining, cols, diag = "", anti = "", free } = state;
  const bitOrder = note(t("Bit 0 is at the right, as in a written number."));
  if (attacked) {
    const rows = attacked.map((bits, r) => cells(bits, r === row ? col : NaN, (set) => (set ? "×" : "")));
    panel.replaceChildren(heading("attacked", "[row][col]"), html("div", { class: "map" }, ...rows));
  } else if (remaining) {
    const rows = remaining.map((bits, r) => remainingRow(bits, r, r === row ? col : NaN, queens));
    panel.replaceChildren(note(t("The columns left for each row")), html("div", { class: "map remaining" }, ...rows));
  } else if (!cols) {
    const list = range(n).map((i) => html("li", { class: queens[i] ? "set" : "" }, queens[i] ? `(${queens[i]})` : "–"));
    const remark = note(t("It keeps nothing else, so each test compares queens."));
    panel.replaceChildren(heading("queens", "(row,col)"), html("ol", { class: "queens" }, ...list), remark);
  } else if (free) {
    const masks = Object.entries({ cols, diag, anti, free }).map(([name, bits]) => mask(name, "", bits, col));
    const call = note(t("These are the lowest n bits in the call for row {0}.", square ? row : queens.length));
    panel.replaceChildren(...masks, call, bitOrder);
  } else {
    /** @type {[string, string, string, number][]} */
    const lines = [
      ["cols", "col", cols, col],
      ["diag", "row − col + n − 1", diag, row - col + n - 1],
      ["anti", "row + col", anti, row + col],
    ];
    const isBits = algorithm.name === "bitset";
    panel.replaceChildren(...lines.map(([name, formula, bits, index]) => {
      const where = `[${square ? `${formula} = ${index}` : formula}]`;
      if (isBits) return mask(name, where, bits, index);
      return html("div", { class: "variable" }, heading(name, where), cells(bits, index, (set) => (set ? "T" : "·")));
    }), isBits ? bitOrder : "");
  }
}

/** @param {string} text */
function note(text) {
  return html("p", { class: "note" }, text);
}

/**
 * @param {string} name
 * @param {string} detail
 */
function heading(name, detail) {
  return html("p", { class: "name", translate: "no" }, html("b", {}, name), ` ${detail}`);
}

/**
 * Shows an integer in hexadecimal and in binary. Both have the highest digit first.
 * @param {string} name
 * @param {string} detail
 * @param {string} bits the lowest first
 * @param {number} current
 */
function mask(name, detail, bits, current) {
  const row = cells(bits, current, (set) => (set ? "1" : "0"));
  row.append(...[...row.children].reverse());
  const hex = parseInt(row.textContent ?? "", 2).toString(16);
  return html("div", { class: "variable" }, heading(name, `= 0x${hex} ${detail}`), row);
}

/**
 * @param {string} bits
 * @param {number} row
 * @param {number} current
 * @param {Square[]} queens
 */
function remainingRow(bits, row, current, queens) {
  const queen = queens.find(([r]) => r === row)?.[1];
  const columns = cells(bits, current, (set, col) => (set ? String(col) : col === queen ? "♛" : ""));
  columns.prepend(html("b", {}, String(row)));
  return columns;
}

/**
 * @param {string} bits 0s and 1s, index 0 first
 * @param {number} current the index to outline
 * @param {(set: boolean, index: number) => string} text
 */
function cells(bits, current, text) {
  const boxes = [...bits].map((bit, i) => {
    const style = `${bit === "1" ? "set" : ""} ${i === current ? "current" : ""}`;
    return html("span", { class: style }, text(bit === "1", i));
  });
  const label = t("Set: {0}", range(bits.length).filter((i) => bits[i] === "1").join(", ") || "–");
  return html("div", { class: "cells", role: "img", "aria-label": label }, ...boxes);
}
