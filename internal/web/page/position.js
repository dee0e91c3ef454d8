// Play's position: how it is edited, sent to the server, and kept in the address.

import { listIn, numberIn, wholeNumber } from "./address.js";
import { squareName } from "./board.js";
import { range } from "./dom.js";
import { t } from "./language.js";

/** @import { Position, Square } from "./api.js" */
/** @typedef {Position & {givens: Square[]}} Game the givens are fixed, and the queens are the player's own */

/**
 * @param {number} n
 * @returns {Game}
 */
export function emptyGame(n) {
  return { n, givens: [], queens: [], blocks: [], excluded_diags: [], excluded_antis: [] };
}

/**
 * The server knows only queens. The givens go first, since a hint takes back the latest queen that it can.
 * @param {Game} game
 * @returns {Position}
 */
export function positionOf({ givens, ...position }) {
  return { ...position, queens: [...givens, ...position.queens] };
}

/**
 * @param {Game} game
 * @param {Square} square
 * @param {"queen" | "block" | "empty"} edit the first two toggle
 * @returns {Game}
 */
export function edited(game, square, edit) {
  /** @type {(squares: Square[], toggle: boolean) => Square[]} */
  const changed = (squares, toggle) => {
    return toggle && !has(squares, square) ? [...squares, square] : squares.filter((other) => !has([other], square));
  };
  const blocks = edit === "queen" ? game.blocks : changed(game.blocks, edit === "block");
  return { ...game, queens: changed(game.queens, edit === "queen"), blocks };
}

/**
 * @param {URLSearchParams} params
 * @param {number} maxN
 * @returns {Game}
 */
export function gameIn(params, maxN) {
  const n = numberIn(params, "n", 8, 1, maxN);
  const squares = new Map(allSquares(n).map((square) => [squareName(square, n), square]));
  /** @param {string} name */
  const squaresIn = (name) => listIn(params, name).map((text) => {
    const square = squares.get(text);
    if (!square) throw new Error(t("“{0}” is not a square of a {1} × {1} board", text, n));
    return square;
  });
  /** @type {(name: string, least: number) => number[]} */
  const linesIn = (name, least) => {
    return listIn(params, name).map((text) => wholeNumber(text, name, least, least + 2 * n - 2));
  };
  const givens = squaresIn("givens");
  return {
    n,
    givens,
    queens: squaresIn("queens").filter((queen) => !has(givens, queen)),
    blocks: squaresIn("blocks"),
    excluded_diags: linesIn("excluded_diags", 1 - n),
    excluded_antis: linesIn("excluded_antis", 0),
  };
}

/** @param {Game} game */
export function paramsOf({ n, givens, queens, blocks, excluded_diags: diags, excluded_antis: antis }) {
  const names = (/** @type {Square[]} */ squares) => squares.map((square) => squareName(square, n)).join();
  return {
    n,
    givens: names(givens),
    queens: names(queens),
    blocks: names(blocks),
    excluded_diags: diags.join(),
    excluded_antis: antis.join(),
  };
}

/**
 * @param {number} n
 * @returns {Square[]}
 */
export function allSquares(n) {
  return range(n * n).map((i) => [Math.floor(i / n), i % n]);
}

/**
 * @param {Square[]} squares
 * @param {Square} square
 */
export function has(squares, [row, col]) {
  return squares.some((other) => other[0] === row && other[1] === col);
}
