// The cells over Play's board, which take the mouse, touch and keyboard, and
// which a screen reader reads.

import { byId, html, range } from "./dom.js";

/** @import { Square } from "./api.js" */
/** @typedef {"tool" | "queen" | "block" | "empty"} Edit */

const element = byId("play-grid", HTMLElement);
const readout = byId("play-readout", HTMLElement); // describes the chosen square in large type

/** @type {Partial<Record<string, Edit>>} */
const editKeys = { " ": "tool", enter: "tool", q: "queen", b: "block", delete: "empty", backspace: "empty" };

export class Grid {
  /** @type {HTMLElement[][]} */
  cells = [];
  /** @type {Square} the one cell that Tab stops at */
  #cursor = [0, 0];
  /** @type {HTMLElement | undefined} the cell under the mouse, or else the one chosen last */
  #chosen;
  #edit;

  /** @param {(square: Square, edit: Edit) => void} edit */
  constructor(edit) {
    this.#edit = edit;
    element.addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {number} n */
  resize(n) {
    if (this.cells.length === n) return;
    const focused = element.contains(document.activeElement);
    this.cells = range(n).map((row) => range(n).map((col) => this.#cell([row, col])));
    element.replaceChildren(...this.cells.map((row) => html("div", { role: "row" }, ...row)));
    this.#cursor = [0, 0];
    this.moveTo([0, 0], focused);
    this.#chosen = undefined;
    this.showReadout();
  }

  showReadout(cell = this.#chosen) {
    element.querySelector("[data-chosen]")?.removeAttribute("data-chosen");
    cell?.toggleAttribute("data-chosen", true);
    this.#chosen = cell;
    readout.textContent = cell?.ariaLabel ?? "";
  }

  /**
   * @param {Square} square
   * @param {boolean} focus
   */
  moveTo([row, col], focus) {
    const cell = this.cells[row]?.[col];
    if (!cell) return;
    this.cells[this.#cursor[0]][this.#cursor[1]].tabIndex = -1;
    this.#cursor = [row, col];
    cell.tabIndex = 0;
    this.showReadout(cell);
    if (focus) cell.focus();
  }

  /** @param {Square} square */
  #cell(square) {
    const cell = html("div", { role: "gridcell", tabindex: -1 });
    cell.addEventListener("focus", () => this.moveTo(square, false));
    cell.addEventListener("mousemove", () => this.showReadout(cell));
    cell.addEventListener("click", () => this.#edit(square, "tool"));
    cell.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      this.#edit(square, "block");
    });
    return cell;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [row, col] = this.#cursor;
    const last = this.cells.length - 1;
    /** @type {Partial<Record<string, Square>>} */
    const moves = {
      ArrowUp: [row - 1, col], ArrowDown: [row + 1, col], ArrowLeft: [row, col - 1], ArrowRight: [row, col + 1],
      Home: [row, 0], End: [row, last], PageUp: [0, col], PageDown: [last, col],
    };
    const [move, edit] = [moves[event.key], editKeys[event.key.toLowerCase()]];
    if (move) this.moveTo(move, true);
    if (edit) this.#edit(this.#cursor, edit);
    if (move || edit) event.preventDefault();
  }
}
