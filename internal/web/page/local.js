// Draws a step of a local search: its board, its variables, and the chart of its score.

import { describeBoard } from "./algorithm.js";
import { drawBoard } from "./board.js";
import { digits, html, svg } from "./dom.js";
import { t } from "./language.js";

/** @import { Breeding, LocalFrame, ScoreHistory } from "./api.js" */
/** @import { Score } from "./board.js" */

/**
 * @param {SVGSVGElement} picture
 * @param {number} n
 * @param {LocalFrame} frame
 * @param {boolean} weighsAll whether the search weighs every move, rather than those of one queen
 */
export function drawLocalFrame(picture, n, frame, weighsAll) {
  const { kind, queens, from, to, attacks = [] } = frame;
  const arrow = from && to && String(from) !== String(to) ? [from, to] : [];
  const marks = {
    queens,
    tested: to ? [to] : [],
    refuted: kind === "reject" ? arrow.slice(1) : [],
    ghosts: kind === "move" ? arrow.slice(0, 1) : [],
  };
  drawBoard(picture, {
    n,
    marks,
    labels: "numbers",
    lines: attacks.map(({ queen, target }) => [queen, target]),
    arrows: arrow.length > 0 ? [[arrow[0], arrow[1]]] : [],
    scores: kind === "solution" ? [] : candidates(frame, weighsAll),
    solved: kind === "solution",
  });
  picture.ariaLabel = describeBoard(n, queens);
}

/**
 * Lists what each move would score, and marks the best of those that the search weighs, unless it is stuck.
 * @param {LocalFrame} frame
 * @param {boolean} weighsAll
 * @returns {Score[]}
 */
function candidates({ kind, scores = [], queens, from }, weighsAll) {
  const moves = scores.flatMap((cols, row) => cols.map((value, col) => ({ row, col, value })));
  const weighed = moves.filter(({ row, col }) => (weighsAll ? queens[row][1] !== col : row === from?.[0]));
  const best = kind === "stuck" ? NaN : Math.min(...weighed.map(({ value }) => value));
  return moves.filter(({ row, col }) => queens[row][1] !== col).map((move) => {
    return { ...move, rank: !weighed.includes(move) ? "other" : move.value === best ? "best" : "weighed" };
  });
}

/**
 * @param {HTMLElement} panel
 * @param {LocalFrame} frame
 */
export function drawLocalState(panel, { breeding, queens, scores, temperature }) {
  const cols = queens.map(([, col]) => col);
  const note = (/** @type {string} */ text) => html("p", { class: "note" }, text);
  panel.replaceChildren(...(breeding ? family(breeding, cols) : [genes(t("Columns"), cols, () => "")]));
  if (temperature !== undefined) {
    panel.append(html("p", { class: "name" }, html("b", {}, t("Temperature")), ` ${temperature.toPrecision(3)}`));
  }
  if (breeding) panel.append(note(t("The filled cells are inherited, and an outlined one has mutated.")));
  if (scores) panel.append(note(t("A square's number is the attacking pairs if its row's queen moved there.")));
}

/**
 * @param {Breeding} breeding
 * @param {number[]} child
 */
function family({ parents: [first, second], cut, mutated }, child) {
  const [head, tail] = ["set", "set second"];
  return [
    genes(t("Parent 1"), first, (row) => (row < cut ? head : "")),
    genes(t("Parent 2"), second, (row) => (row < cut ? "" : tail)),
    genes(t("Child"), child, (row) => (row === mutated ? "current" : row < cut ? head : tail)),
  ];
}

/**
 * @param {string} name
 * @param {number[]} cols
 * @param {(row: number) => string} style
 */
function genes(name, cols, style) {
  const cells = cols.map((col, row) => html("span", { class: style(row) }, String(col)));
  return html("div", { class: "genes" }, html("b", {}, name), html("div", { class: "cells" }, ...cells));
}

/**
 * Draws the score over the whole run, in full color up to the current position.
 * @param {SVGSVGElement} picture
 * @param {ScoreHistory} history
 * @param {number} position
 */
export function drawScoreChart(picture, { pairs, start_steps: starts }, position) {
  const { width, height } = picture.getBoundingClientRect();
  const [left, right, top, bottom] = [24, width - 8, 8, height - 18];
  const [last, highest] = [pairs.length - 1, Math.max(1, ...pairs)];
  const x = (/** @type {number} */ at) => (left + ((right - left) * at) / Math.max(last, 1)).toFixed(1);
  const y = (/** @type {number} */ score) => (bottom - ((bottom - top) * score) / highest).toFixed(1);
  const points = pairs.map((score, at) => `${x(at)} ${y(score)}`);
  const restarts = starts.slice(1).map((step) => `M${x(step - 1)} ${top}V${bottom}`);
  picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
  picture.replaceChildren(
    svg("path", { class: "restarts", d: restarts.join("") }),
    svg("path", { class: "axes", d: `M${left} ${top}V${bottom}H${right}` }),
    ...[0, highest].map((score) => svg("text", { x: left - 6, y: y(score) }, String(score))),
    ...[0, last].map((at) => svg("text", { x: Number(x(at)) + 4, y: bottom + 11 }, digits(at))),
    svg("path", { class: "future", d: `M${points.slice(position).join("L")}` }),
    svg("path", { class: "past", d: `M${points.slice(0, position + 1).join("L")}` }),
    svg("circle", { cx: x(position), cy: y(pairs[position]), r: 5 }),
  );
  picture.ariaLabel = t("Attacking pairs: {0} at the start, {1} now", pairs[0], pairs[position]);
}
