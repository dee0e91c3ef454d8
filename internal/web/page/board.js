// Draws a board into an <svg>, for every view.

import { range, svg } from "./dom.js";

/** @import { Square } from "./api.js" */

/** Each kind of mark, in the order of painting, with its symbol in index.html. */
const symbols = {
  hinted: ["mark-frame", "hinted"],
  excludedDiag: ["mark-diag", "excluded"],
  excludedAnti: ["mark-anti", "excluded"],
  blocked: ["mark-wall", "blocked"],
  givenBlocks: ["mark-wall", "blocked given"],
  givenSquares: ["mark-frame", "given-square"],
  attacked: ["mark-dot", "attacked"],
  passed: ["mark-cross", "passed"],
  tested: ["mark-frame", "tested"],
  attacker: ["mark-ring", "attacker"],
  lines: [],
  refuted: ["mark-cross", "refuted"],
  free: ["mark-check", "free"],
  ghosts: ["queen", "ghost"],
  givens: ["queen", "queen given"],
  queens: ["queen", "queen"],
};

/**
 * @typedef {Partial<Record<Exclude<keyof typeof symbols, "lines">, Square[]>>} Marks
 * @typedef {{row: number, col: number, value: number, rank: "best" | "weighed" | "other"}} Score
 * @typedef {object} Scene
 * @property {number} n
 * @property {Marks} marks
 * @property {[Square, Square][]} [lines] attacks
 * @property {[Square, Square][]} [arrows] moves
 * @property {{along: string, index: number}[]} [bands] rows and columns to highlight
 * @property {Score[]} [scores]
 * @property {"numbers" | "chess"} [labels] rows and columns from 0, or ranks and files
 * @property {boolean} [solved]
 */

// The squares span 100 units, and the rim lies outside them.
const span = 100;

/**
 * @param {SVGSVGElement} picture
 * @param {Scene} scene
 */
export function drawBoard(picture, scene) {
  const { n, marks, lines = [], arrows = [], bands = [], scores = [], labels } = scene;
  const rim = labels ? 5 : 2;
  const outer = span + 2 * rim;
  const layers = Object.entries(symbols).flatMap(([kind, [symbol, style]]) => {
    if (kind === "lines") return [...lines.map(attackLine), ...arrows.map(arrow)];
    const squares = marks[/** @type {keyof Marks} */ (kind)] ?? [];
    return squares.map(([y, x]) => svg("use", { href: `#${symbol}`, class: style, x, y, width: 1, height: 1 }));
  });
  const highlights = bands.map(({ along, index }) => {
    const [x, y, width, height] = along === "row" ? [0, index, n, 1] : [index, 0, 1, n];
    return svg("rect", { class: "band", x, y, width, height });
  });
  picture.setAttribute("viewBox", `${-rim} ${-rim} ${outer} ${outer}`);
  picture.classList.toggle("solved", scene.solved === true);
  picture.replaceChildren(
    svg("rect", { class: "rim", x: -rim, y: -rim, width: outer, height: outer, rx: 2 }),
    svg("rect", { class: "light", width: span, height: span }),
    svg("g", { transform: `scale(${span / n})` }, darkSquares(n), ...highlights, ...layers, ...scores.map(score)),
    ...(labels ? rimLabels(n, labels === "chess", rim) : []),
  );
}

/**
 * As on a chessboard, a1 is dark.
 * @param {number} n
 */
function darkSquares(n) {
  const dark = range(n * n).map((i) => [i % n, Math.floor(i / n)]).filter(([x, y]) => (n + x + y) % 2 === 1);
  return svg("path", { class: "dark", d: dark.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("") });
}

/** @param {[Square, Square]} ends */
function attackLine([[row1, col1], [row2, col2]]) {
  // The line stops short of both centers, to leave the pieces clear.
  const gap = 0.36 / Math.hypot(row2 - row1, col2 - col1);
  const [dx, dy] = [(col2 - col1) * gap, (row2 - row1) * gap];
  const ends = { x1: col1 + 0.5 + dx, y1: row1 + 0.5 + dy, x2: col2 + 0.5 - dx, y2: row2 + 0.5 - dy };
  return svg("g", {}, svg("line", { class: "attack-halo", ...ends }), svg("line", { class: "attack", ...ends }));
}

/**
 * A queen of a local search moves along its row.
 * @param {[Square, Square]} ends
 */
function arrow([[row, from], [, to]]) {
  const way = Math.sign(to - from);
  const d = `M${from + 0.5 + 0.25 * way} ${row + 0.5}H${to + 0.5 - 0.33 * way}m${-0.16 * way} -.16l${0.16 * way} .16`;
  return svg("path", { class: "move", d: `${d}l${-0.16 * way} .16` });
}

/**
 * The number sits in a corner of its square, clear of the lines between centers.
 * @param {Score} score
 */
function score({ row, col, value, rank }) {
  // Browsers round tiny font sizes, so the text is drawn in hundredths of a square.
  return svg("g", { class: `score ${rank}`, transform: `translate(${col} ${row}) scale(0.01)` },
    svg("rect", { x: 3, y: 3, width: 48, height: 38, rx: 8 }), svg("text", { x: 27, y: 23 }, String(value)));
}

/**
 * @param {number} n
 * @param {boolean} chess
 * @param {number} rim
 */
function rimLabels(n, chess, rim) {
  // On a large board only some lines get a label, so that the labels stay readable.
  const every = Math.ceil(n / 26);
  return range(n).filter((i) => i % every === 0).flatMap((i) => {
    const along = ((i + 0.5) * span) / n;
    const style = { class: "label", "font-size": 3 };
    return [
      svg("text", { ...style, x: -rim / 2, y: along }, String(chess ? n - i : i)),
      svg("text", { ...style, x: along, y: chess ? span + rim / 2 : -rim / 2 }, chess ? fileName(i) : String(i)),
    ];
  });
}

/**
 * After z come aa, ab.
 * @param {number} col
 * @returns {string}
 */
function fileName(col) {
  return (col >= 26 ? fileName(Math.floor(col / 26) - 1) : "") + String.fromCharCode(97 + (col % 26));
}

/**
 * @param {Square} square
 * @param {number} n
 */
export function squareName([row, col], n) {
  return fileName(col) + String(n - row);
}

/**
 * Writes squares as Learn does, by row and column.
 * @param {...Square} squares
 */
export function squaresText(...squares) {
  return squares.map((square) => `(${square})`).join(" ");
}
