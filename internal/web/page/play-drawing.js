// Draws Play's board, its heat map and its verdict.

import { drawBoard, squareName } from "./board.js";
import { byId, html, range } from "./dom.js";
import { t } from "./language.js";
import { allSquares } from "./position.js";

/** @import { Heat, Square, Verdict } from "./api.js" */
/** @import { Game } from "./position.js" */

/**
 * @typedef {{text: string, add?: Square, remove?: Square}} Advice
 * @typedef {object} Findings what the server has said of a position so far
 * @property {Verdict} [verdict]
 * @property {Heat} [heat]
 * @property {Advice} [advice]
 * @property {Square[]} [attacked] until the verdict comes these are the last position's, which avoids a flicker
 */

const maxListed = 20; // problems spelled out; the board shows them all
const smallestText = 9; // in pixels

/**
 * @param {Game} game
 * @param {Findings} findings
 * @param {HTMLElement[][]} cells
 */
export function drawGame(game, { verdict, heat, advice, attacked = [] }, cells) {
  const { n, givens, queens, blocks: givenBlocks, my_blocks: blocked } = game;
  const { solved = false, attacks = [], offenders = [] } = verdict ?? {};
  const excludedDiag = allSquares(n).filter(([row, col]) => game.excluded_diags.includes(row - col));
  const excludedAnti = allSquares(n).filter(([row, col]) => game.excluded_antis.includes(row + col));
  const hinted = [advice?.add, advice?.remove].filter((square) => square !== undefined);
  const ghosts = advice?.add ? [advice.add] : [];
  const marks = { givens, givenSquares: givens, queens, blocked, givenBlocks, excludedDiag, excludedAnti, hinted };
  drawBoard(byId("play-board", SVGSVGElement), {
    n,
    marks: { ...marks, ghosts, attacked: solved ? [] : attacked, attacker: offenders },
    lines: attacks,
    // On a large board one square is hard to find, so its row and column lead to it.
    bands: hinted.flatMap(([row, col]) => [{ along: "row", index: row }, { along: "column", index: col }]),
    labels: "chess",
    solved,
  });

  /** @type {string[][][]} */
  const facts = range(n).map(() => range(n).map(() => []));
  /** @type {(fact: string, squares: Square[]) => void} */
  const note = (fact, squares) => squares.forEach(([row, col]) => facts[row][col].push(fact));
  note(t("given queen"), givens);
  note(t("queen"), queens);
  note(t("blocked"), [...givenBlocks, ...blocked]);
  note(t("excluded"), [...excludedDiag, ...excludedAnti]);
  note(t("attacked"), attacked);
  note(t("in a clash"), offenders);
  // Only a square with nothing else to say about it shows its count.
  const counts = heat?.counts.map((cols, r) => cols.map((count, c) => (facts[r][c].length > 0 ? undefined : count)));
  note(t("hint"), hinted);
  for (const [row, col] of allSquares(n)) {
    const count = counts?.[row][col];
    if (count !== undefined) facts[row][col].push(t("{0} {0|completion|completions}", count));
    const described = [squareName([row, col], n), ...(facts[row][col].length > 0 ? facts[row][col] : [t("empty")])];
    cells[row][col].ariaLabel = described.reduce((list, fact) => t("{0}, {1}", list, fact));
  }
  for (const [row, col] of hinted) counts?.[row].fill(undefined, col, col + 1);
  drawHeat(cells, counts);
}

/**
 * Colors each free square by its count, and writes the count if it would be large enough to read.
 * @param {HTMLElement[][]} cells
 * @param {(number | undefined)[][]} [counts]
 */
function drawHeat(cells, counts) {
  const positive = counts?.flat().map(Number).filter((count) => count > 0) ?? [];
  const [least, most] = [Math.min(...positive), Math.max(1, ...positive)];
  const compact = new Intl.NumberFormat(document.documentElement.lang, { notation: "compact" });
  const text = (/** @type {number} */ count) => (count < 1e4 ? String(count) : compact.format(count));
  const fontSize = cells[0][0].clientWidth * Math.min(0.45, 1.3 / Math.min(String(most).length, 4));
  byId("play-grid", HTMLElement).style.fontSize = `${Math.min(fontSize, 28)}px`;
  for (const [row, col] of allSquares(cells.length)) {
    const [cell, count] = [cells[row][col], counts?.[row][col]];
    cell.textContent = count === undefined || fontSize < smallestText ? "" : text(count);
    cell.className = count ? "warm" : "";
    const share = count && most > least ? (count - least) / (most - least) : 0.5;
    if (count) cell.style.setProperty("--heat", String(0.2 + 0.8 * share));
  }
}

/**
 * @param {Game} game
 * @param {Findings} findings
 */
export function drawVerdict({ n, givens, queens }, { verdict, advice }) {
  const { solved = false, problems = [] } = verdict ?? {};
  const placed = t("{0} of {1} {1|queen|queens}", givens.length + queens.length, n);
  const [tone, headline] =
    solved ? ["good", t("✓ Solved")]
    : problems.length > 0 ? ["bad", t("✕ {0}, {1} {1|clash|clashes}", placed, problems.length)]
    : ["", placed];
  const details =
    !verdict ? [t("Not checked yet.")]
    : solved ? [t("{0} {0|queen|queens}, and none attacks another.", n)]
    : problems.length > 0 ? problems.slice(0, maxListed)
    : queens.length > 0 ? [t("No attacks so far.")]
    : [t("Place them so that no two share a row, a column or a diagonal.")];
  if (problems.length > maxListed) details.push(t("And {0} more.", problems.length - maxListed));
  byId("play-status", HTMLElement).replaceChildren(
    html("p", { class: `headline ${tone}` }, headline),
    html("p", { class: "advice" }, advice?.text ?? ""),
    ...details.map((detail) => html("p", {}, detail)),
  );
}
