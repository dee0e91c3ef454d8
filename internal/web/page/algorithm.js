// What Learn and Race share: naming algorithms, and drawing a step of one that finds every solution.

import { branch } from "./api.js";
import { drawBoard, squaresText } from "./board.js";
import { html, range } from "./dom.js";
import { fromServer, listed, t } from "./language.js";

/** @import { Algorithm, Frame, Square } from "./api.js" */

/**
 * Gives the name that the command takes, followed by its translation if there is one.
 * @param {string} name
 */
export function algorithmLabel(name) {
  return [...new Set([name, fromServer(name)])].join(" ");
}

/** @param {Algorithm} algorithm */
export function idea({ summary }) {
  return html("p", { class: "note idea" }, t("The idea: {0}.", fromServer(summary)));
}

/**
 * @param {Algorithm[]} algorithms
 * @param {string} name
 */
export function algorithmNamed(algorithms, name) {
  const algorithm = algorithms.find((a) => a.name === name);
  if (algorithm) return algorithm;
  throw new Error(t("there is no algorithm “{0}” here, only {1}", name, listed(algorithms.map((a) => a.name))));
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
  return triesBoards(algorithm) ? t("Boards tried") : t("Squares tried");
}

/**
 * @param {SVGSVGElement} picture
 * @param {number} n
 * @param {Pick<Frame, "kind" | "square" | "attack" | "queens" | "state" | "tree" | "choice" | "dead_end">} frame
 * @param {"numbers"} [labels]
 */
export function drawFrame(picture, n, frame, labels) {
  const { kind, square, attack, queens, state } = frame;
  const here = square ? [square] : [];
  const siblings = square ? (frame.tree?.at(-1)?.branches ?? []) : [];
  /** @type {(row: number, test: (col: number) => boolean) => Square[]} */
  const inRow = (row, test) => range(n).filter(test).map((col) => [row, col]);
  /** @type {(rows: string[] | undefined, bit: string) => Square[]} */
  const inMap = (rows = [], bit) => rows.flatMap((bits, row) => inRow(row, (col) => bits[col] === bit));

  // Only some algorithms know which squares are attacked before they try them.
  const masks = state?.free ? [state.cols, state.diag, state.anti] : [];
  const attacked = [
    ...inMap(state?.attacked, "1"),
    ...inMap(state?.remaining, "0"),
    ...here.flatMap(([row]) => inRow(row, (col) => masks.some((mask) => mask?.[col] === "1"))),
  ];
  const passed = here.flatMap(([row, at]) => inRow(row, (col) => siblings[col] === branch.refuted && col !== at));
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
  const band = frame.choice ?? frame.dead_end;
  drawBoard(picture, {
    n,
    marks,
    labels,
    lines: attack ? [[attack.queen, attack.target]] : [],
    bands: band ? [band] : [],
    solved: kind === "solution",
  });
  picture.ariaLabel = describeBoard(n, queens);
}

/**
 * @param {number} n
 * @param {Square[]} queens
 */
export function describeBoard(n, queens) {
  if (queens.length === 0) return t("{0} × {0} board with no queens", n);
  return t("{0} × {0} board with queens at {1}", n, squaresText(...queens));
}
