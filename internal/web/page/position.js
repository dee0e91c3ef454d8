// Play's position: how it is edited, sent to the server, and kept in the address.

import { listIn, numberIn, wholeNumber } from "./address.js";
import { squareName } from "./board.js";
import { range } from "./dom.js";
import { t } from "./language.js";

/** @import { Position, Square } from "./api.js" */
/**
 * The queens and my_blocks are the player's marks. All the rest is the puzzle, which is fixed.
 * @typedef {Position & {givens: Square[], my_blocks: Square[]}} Game
 */

/**
 * @param {number} n
 * @returns {Game}
 */
export function emptyGame(n) {
  return { n, givens: [], queens: [], blocks: [], my_blocks: [], excluded_diags: [], excluded_antis: [] };
}

/**
 * The server knows only queens. The givens go first, since a hint takes back the latest queen that it can.
 * @param {Game} game
 * @returns {Position}
 */
export function positionOf({ givens, my_blocks: myBlocks, ...position }) {
  return { ...position, queens: [...givens, ...position.queens], blocks: [...position.blocks, ...myBlocks] };
}

/**
 * @param {Game} game
 * @returns {Game} without the player's marks
 */
export function cleared(game) {
  return { ...game, queens: [], my_blocks: [] };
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
  const blocks = edit === "queen" ? game.my_blocks : changed(game.my_blocks, edit === "block");
  return { ...game, queens: changed(game.queens, edit === "queen"), my_blocks: blocks };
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
    if (!square) throw new Error(t("“{0}” is not a square of the {1} × {1} board", text, n));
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
    my_blocks: squaresIn("my_blocks"),
    excluded_diags: linesIn("excluded_diags", 1 - n),
    excluded_antis: linesIn("excluded_antis", 0),
  };
}

/** @param {Game} game */
export function paramsOf({ n, givens, queens, blocks, my_blocks: mine, excluded_diags: diags, excluded_antis: antis }) {
  const names = (/** @type {Square[]} */ squares) => squares.map((square) => squareName(square, n)).join();
  return {
    n,
    givens: names(givens),
    queens: names(queens),
    blocks: names(blocks),
    my_blocks: names(mine),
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
