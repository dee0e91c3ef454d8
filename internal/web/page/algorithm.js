// What Learn and Race share: choosing algorithms, and drawing a step.

import { branch } from "./api.js";
import { drawBoard } from "./board.js";
import { html, range } from "./dom.js";

/** @import { Algorithm, Frame, Setup, Square } from "./api.js" */

/**
 * @param {HTMLElement} group
 * @param {Setup} setup
 * @param {"radio" | "checkbox"} type
 * @param {() => void} changed
 */
export function offerAlgorithms(group, setup, type, changed) {
  group.addEventListener("change", changed);
  return setup.algorithms.map(({ name, summary }) => {
    const input = html("input", { type, name: group.id, value: name });
    // After a click, the arrow keys should step through the run, not through the algorithms.
    input.addEventListener("click", (event) => event.detail > 0 && input.blur());
    group.append(html("label", { title: summary }, input, name));
    return input;
  });
}

/**
 * @param {Setup} setup
 * @param {string} name
 */
export function algorithmNamed({ algorithms }, name) {
  const algorithm = algorithms.find((a) => a.name === name);
  if (!algorithm) throw new Error(`there is no algorithm "${name}"; choose from ${algorithms.map((a) => a.name).join(", ")}`);
  return algorithm;
}

/**
 * The two brute-force algorithms report whole boards, and no single queens.
 * @param {Algorithm} algorithm
 */
export function triesBoards({ name }) {
  return name === "any-squares" || name === "one-per-row";
}

/** @param {Algorithm} algorithm */
export function tried(algorithm) {
  return triesBoards(algorithm) ? "Boards tried" : "Squares tried";
}

/**
 * @param {SVGSVGElement} picture
 * @param {number} n
 * @param {Frame} frame
 * @param {"numbers"} [labels]
 */
export function drawFrame(picture, n, frame, labels) {
  const { kind, square, attack, queens, state } = frame;
  const here = square ? [square] : [];
  const siblings = square ? (frame.tree?.at(-1)?.branches ?? []) : [];
  const row = square?.[0] ?? 0;
  /** @param {(col: number) => boolean} test @returns {Square[]} */
  const inRow = (test, r = row) => range(n).filter(test).map((col) => [r, col]);

  // Only attack-map and shift know which squares are attacked before they try them.
  let attacked = state?.attacked?.flatMap((cells, r) => inRow((col) => cells[col] === "1", r)) ?? [];
  if (state?.free && square) attacked = inRow((col) => [state.cols, state.diag, state.anti].some((mask) => mask?.[col] === "1"));
  const passed = inRow((col) => siblings[col] === branch.refuted && col !== square?.[1]);
  const covered = new Set([...passed, ...queens].map(String));

  const marks = {
    queens,
    passed,
    attacked: attacked.filter((s) => !covered.has(String(s))),
    tested: kind === "board" && attack ? [attack.target] : here,
    attacker: attack ? [attack.queen] : [],
    refuted: kind === "try" && attack ? here : [],
    free: kind === "try" && !attack ? here : [],
    ghosts: kind === "undo" ? here : [],
  };
  drawBoard(picture, { n, marks, lines: attack ? [[attack.queen, attack.target]] : [], labels, solved: kind === "solution" });
  picture.ariaLabel = `${n} × ${n} board with ${queens.length > 0 ? `queens at ${queens.map((q) => `(${q})`).join(" ")}` : "no queens"}`;
}
