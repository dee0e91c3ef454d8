// Draws a board into an <svg>, for every view.

import { range, svg } from "./dom.js";

/** @import { Square } from "./api.js" */

/** Each kind of mark, in the order of painting, with its symbol in index.html. */
const symbols = {
  excludedDiag: ["mark-diag", "excluded"],
  excludedAnti: ["mark-anti", "excluded"],
  blocked: ["mark-wall", "blocked"],
  attacked: ["mark-dot", "attacked"],
  passed: ["mark-cross", "passed"],
  tested: ["mark-frame", "tested"],
  hinted: ["mark-frame", "hinted"],
  attacker: ["mark-ring", "attacker"],
  lines: [],
  refuted: ["mark-cross", "refuted"],
  free: ["mark-check", "free"],
  ghosts: ["queen", "ghost"],
  queens: ["queen", "queen"],
};

/**
 * @typedef {Partial<Record<Exclude<keyof typeof symbols, "lines">, Square[]>>} Marks
 * @typedef {object} Scene
 * @property {number} n
 * @property {Marks} marks
 * @property {[Square, Square][]} [lines] attacks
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
  const { n, marks, lines = [], labels } = scene;
  const rim = labels ? 5 : 2;
  const outer = span + 2 * rim;
  const layers = Object.entries(symbols).flatMap(([kind, [symbol, style]]) => {
    if (kind === "lines") return lines.map(attackLine);
    const squares = marks[/** @type {keyof Marks} */ (kind)] ?? [];
    return squares.map(([y, x]) => svg("use", { href: `#${symbol}`, class: style, x, y, width: 1, height: 1 }));
  });
  picture.setAttribute("viewBox", `${-rim} ${-rim} ${outer} ${outer}`);
  picture.classList.toggle("solved", scene.solved === true);
  picture.replaceChildren(
    svg("rect", { class: "rim", x: -rim, y: -rim, width: outer, height: outer, rx: 2 }),
    svg("rect", { class: "light", width: span, height: span }),
    svg("g", { transform: `scale(${span / n})` }, darkSquares(n), ...layers),
    ...(labels ? rimLabels(n, labels === "chess", rim) : []),
  );
}

/**
 * As on a chessboard, a1 is dark.
 * @param {number} n
 */
function darkSquares(n) {
  const rows = range(n).map((row) => range(n).map((col) => ((n + row + col) % 2 ? `M${col} ${row}h1v1h-1z` : "")));
  return svg("path", { class: "dark", d: rows.flat().join("") });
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
 * @param {number} n
 * @param {boolean} chess
 * @param {number} rim
 */
function rimLabels(n, chess, rim) {
  const size = Math.min(3, 64 / n);
  return range(n).flatMap((i) => {
    const along = ((i + 0.5) * span) / n;
    const style = { class: "label", "font-size": size };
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
