// Play: a board to edit, with the server's verdict, heat map and hints.

import { listIn, numberIn, writeAddress } from "./address.js";
import { clearAlert, isAborted, messageOf, showAlert } from "./alert.js";
import { Latest, request } from "./api.js";
import { drawBoard, squareName } from "./board.js";
import { byId, counted, digits, html, offerSizes, range, setUsable } from "./dom.js";
import { Grid } from "./grid.js";
import { PasteDialog } from "./paste.js";

/** @import { Completion, Heat, Position, Setup, Square, Verdict } from "./api.js" */
/** @import { Edit } from "./grid.js" */

const size = byId("play-n", HTMLSelectElement);
const heatSwitch = byId("play-heat", HTMLInputElement);
const heatNote = byId("play-heat-note", HTMLElement);
const status = byId("play-status", HTMLElement);
const undoButton = byId("play-undo", HTMLButtonElement);
const redoButton = byId("play-redo", HTMLButtonElement);
const maxListed = 4; // problems spelled out; the board shows them all

export class PlayView {
  #position = emptyPosition(8);
  /** @type {Position[]} */
  #past = [];
  /** @type {Position[]} */
  #future = [];

  // What the server has said of the position so far.
  /** @type {Verdict | undefined} */
  #verdict;
  /** @type {Heat | undefined} */
  #heat;
  /** @type {{text: string, add?: Square, remove?: Square} | undefined} */
  #advice;

  #checking = new Latest();
  #solving = new Latest();
  #grid = new Grid(byId("play-grid", HTMLElement), (square, edit) => this.#edit(square, edit));
  #paste;
  #setup;

  /** @param {Setup} setup */
  constructor(setup) {
    this.#setup = setup;
    this.#paste = new PasteDialog((position, note) => this.#change(position, note));
    /** @type {Record<string, () => void>} */
    const actions = {
      hint: () => void this.#ask(false),
      solve: () => void this.#ask(true),
      undo: () => this.#travel(this.#past, this.#future),
      redo: () => this.#travel(this.#future, this.#past),
      clear: () => this.#change(emptyPosition(this.#position.n)),
      paste: () => this.#paste.open(),
    };
    for (const [name, action] of Object.entries(actions)) byId(`play-${name}`, HTMLButtonElement).addEventListener("click", action);
    size.addEventListener("change", () => this.#change(emptyPosition(Number(size.value))));
    heatSwitch.addEventListener("change", () => this.#show(this.#position));

    const isInUse = () => !byId("play", HTMLElement).hidden && !this.#paste.isOpen;
    document.addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      if (!isInUse() || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      (key === "y" || event.shiftKey ? actions.redo : actions.undo)();
    });
    document.addEventListener("paste", (event) => {
      if (!isInUse()) return;
      event.preventDefault();
      void this.#paste.load(event.clipboardData?.getData("text") ?? "");
    });
  }

  /** @param {URLSearchParams} params */
  async open(params) {
    const n = numberIn(params, "n", 8, 1, this.#setup.play_max_n);
    const squares = new Map(allSquares(n).map((square) => [squareName(square, n), square]));
    /** @param {string} name */
    const squaresIn = (name) => listIn(params, name).map((text) => {
      const square = squares.get(text);
      if (!square) throw new Error(`"${text}" is not a square of a ${n} × ${n} board`);
      return square;
    });
    const [diags, antis] = ["excluded_diags", "excluded_antis"].map((name) => listIn(params, name).map((text) => {
      if (!/^-?\d+$/.test(text)) throw new Error(`${name} must be whole numbers, not "${text}"`);
      return Number(text);
    }));
    const position = { n, queens: squaresIn("queens"), blocks: squaresIn("blocks"), excluded_diags: diags, excluded_antis: antis };
    await request("check", { body: position, signal: this.#checking.next() });
    heatSwitch.checked = params.get("heat") === "true";
    if (this.#grid.cells.length > 0) this.#change(position);
    else this.#show(position);
  }

  close() {
    this.#checking.abort();
    this.#solving.abort();
    this.#paste.close();
  }

  /**
   * @param {Square} square
   * @param {Edit} edit
   */
  #edit(square, edit) {
    const { queens, blocks } = this.#position;
    if (edit === "tool") edit = byId("play-queen", HTMLInputElement).checked ? "queen" : "block";
    /**
     * @param {Square[]} squares
     * @param {boolean} toggle
     */
    const edited = (squares, toggle) => {
      const others = squares.filter((other) => String(other) !== String(square));
      return toggle && others.length === squares.length ? [...others, square] : others;
    };
    // A stray click must not undo part of a puzzle.
    if (edit === "queen" && has(blocks, square) && !has(queens, square)) {
      this.#advise({ text: `${squareName(square, this.#position.n)} is blocked. The Block tool frees it.` });
      return;
    }
    this.#change({
      ...this.#position,
      queens: edited(queens, edit === "queen"),
      blocks: edit === "queen" ? blocks : edited(blocks, edit === "block"),
    });
  }

  /**
   * Moves to a position, in a way that Undo takes back.
   * @param {Position} position
   */
  #change(position, note = "") {
    if (JSON.stringify(position) !== JSON.stringify(this.#position)) {
      this.#past.push(this.#position);
      this.#future.length = 0;
    }
    this.#show(position, note);
  }

  /**
   * @param {Position[]} from
   * @param {Position[]} to
   */
  #travel(from, to) {
    const position = from.pop();
    if (!position) return;
    to.push(this.#position);
    this.#show(position);
  }

  /** @param {Position} position */
  #show(position, note = "") {
    const { n, queens, blocks, excluded_diags: diags, excluded_antis: antis } = position;
    const names = (/** @type {Square[]} */ squares) => squares.map((square) => squareName(square, n)).join();
    writeAddress("play", {
      n, queens: names(queens), blocks: names(blocks), excluded_diags: diags.join(), excluded_antis: antis.join(), heat: heatSwitch.checked,
    });
    // On a board of the same size the old marks stay until the new ones come, which avoids a flicker.
    if (n !== this.#position.n) this.#verdict = undefined;
    this.#position = position;
    this.#heat = undefined;
    this.#advice = note ? { text: note } : undefined;
    this.#solving.abort();
    clearAlert();
    offerSizes(size, this.#setup.play_max_n, n);
    setUsable(undoButton, this.#past.length > 0);
    setUsable(redoButton, this.#future.length > 0);
    this.#grid.resize(n);
    this.#draw();
    this.#check().catch(showAlert);
  }

  async #check() {
    const options = { body: this.#position, signal: this.#checking.next() };
    heatNote.textContent = heatSwitch.checked ? "Counting the completions…" : "";
    this.#verdict = await request("check", options);
    this.#draw();
    this.#tell();
    if (!heatSwitch.checked) return;
    try {
      /** @type {Heat} */
      const heat = await request("heat", options);
      this.#heat = heat;
      this.#draw();
      heatNote.textContent = heat.total === 0
        ? "No completion is left."
        : `${counted(heat.total, "completion")}. Each number counts those with a queen on that square.`;
    } catch (error) {
      if (!isAborted(error)) heatNote.textContent = `No heat map: ${messageOf(error)}.`;
    }
  }

  /** @param {boolean} whole whether to place all the rest, or to point at one square */
  async #ask(whole) {
    const position = this.#position;
    const name = (/** @type {Square} */ square) => squareName(square, position.n);
    this.#advise({ text: "Searching…" });
    try {
      /** @type {Completion} */
      const { possible, rest, remove } = await request("solve", { body: position, signal: this.#solving.next() });
      if (remove) {
        this.#advise({ text: `This cannot be completed. Take back the queen on ${name(remove)}, and it can.`, remove });
      } else if (!possible) {
        this.#advise({ text: position.queens.length > 0 ? "This cannot be completed. Take back some queens, or clear the board." : "This board has no solution." });
      } else if (rest.length === 0) {
        this.#advise({ text: "There is nothing left to place." });
      } else if (whole) {
        this.#change({ ...position, queens: [...position.queens, ...rest] });
      } else {
        this.#advise({ text: `Hint: a queen on ${name(rest[0])} leads to a solution.`, add: rest[0] });
      }
    } catch (error) {
      if (!isAborted(error)) this.#advise({ text: `No answer: ${messageOf(error)}.` });
    }
  }

  /** @param {{text: string, add?: Square, remove?: Square}} advice */
  #advise(advice) {
    this.#advice = advice;
    const square = advice.add ?? advice.remove;
    if (square) this.#grid.moveTo(square, false);
    this.#draw();
    this.#tell();
  }

  #tell() {
    const { n, queens } = this.#position;
    const { solved = false, problems = [] } = this.#verdict ?? {};
    const listed = problems.slice(0, maxListed);
    if (problems.length > maxListed) listed.push(`And ${digits(problems.length - maxListed)} more.`);
    const placed = `${queens.length} of ${counted(n, "queen")}`;
    const [style, headline, detail] =
      solved ? ["good", "✓ Solved", `${counted(n, "queen")}, and none attacks another.`]
      : problems.length > 0 ? ["bad", `✕ ${placed}, ${counted(problems.length, "clash", "clashes")}`, ""]
      : ["", placed, queens.length > 0 ? "No attacks so far." : "Place them so that no two share a row, a column or a diagonal."];
    status.replaceChildren(
      html("p", { class: `headline ${style}` }, headline),
      detail ? html("p", {}, detail) : html("ul", {}, ...listed.map((problem) => html("li", {}, problem))),
      html("p", { class: "advice" }, this.#advice?.text ?? ""),
    );
  }

  #draw() {
    const { n, queens, blocks: blocked, excluded_diags: diags, excluded_antis: antis } = this.#position;
    const { solved = false, attacked = [], attacks = [], offenders = [] } = this.#verdict ?? {};
    const { add, remove } = this.#advice ?? {};
    const excludedDiag = allSquares(n).filter(([row, col]) => diags.includes(row - col));
    const excludedAnti = allSquares(n).filter(([row, col]) => antis.includes(row + col));
    const hinted = [add, remove].filter((square) => square !== undefined);
    const marks = { queens, blocked, excludedDiag, excludedAnti, hinted, attacked: solved ? [] : attacked, attacker: offenders, ghosts: add ? [add] : [] };
    drawBoard(byId("play-board", SVGSVGElement), { n, marks, lines: attacks, labels: "chess", solved });

    /** @type {string[][][]} */
    const facts = range(n).map(() => range(n).map(() => []));
    const described = { queen: queens, blocked, excluded: [...excludedDiag, ...excludedAnti], attacked, "in a clash": offenders, hint: hinted };
    for (const [fact, squares] of Object.entries(described)) {
      for (const [row, col] of squares) facts[row][col].push(fact);
    }
    const counts = this.#heat?.counts.map((cols, row) => cols.map((count, col) => (facts[row][col].length === 0 ? count : undefined)));
    const warm = counts?.flat().map(Number).filter((count) => count > 0) ?? [];
    const [coolest, hottest] = [Math.min(...warm), Math.max(...warm)];
    for (const [row, col] of allSquares(n)) {
      const cell = this.#grid.cells[row][col];
      const count = counts?.[row][col];
      if (count !== undefined) facts[row][col].push(counted(count, "completion"));
      cell.ariaLabel = `${squareName([row, col], n)}, ${facts[row][col].join(", ") || "empty"}`;
      cell.textContent = count === undefined ? "" : compact(count);
      cell.className = count === undefined ? "" : count > 0 ? "warm" : "cold";
      cell.title = count === undefined ? "" : cell.ariaLabel;
      if (count) cell.style.setProperty("--heat", String(hottest > coolest ? 0.2 + (0.8 * (count - coolest)) / (hottest - coolest) : 0.6));
    }
  }
}

/**
 * Writes a count in at most five characters.
 * @param {number} count
 */
function compact(count) {
  return count < 1e5 ? String(count) : new Intl.NumberFormat("en-US", { notation: "compact" }).format(count);
}

/**
 * @param {number} n
 * @returns {Position}
 */
function emptyPosition(n) {
  return { n, queens: [], blocks: [], excluded_diags: [], excluded_antis: [] };
}

/**
 * @param {number} n
 * @returns {Square[]}
 */
function allSquares(n) {
  return range(n * n).map((i) => [Math.floor(i / n), i % n]);
}

/**
 * @param {Square[]} squares
 * @param {Square} square
 */
function has(squares, square) {
  return squares.some((other) => String(other) === String(square));
}
