// Play: a board to edit, with the server's verdict, heat map, hints and puzzles.

import { pushAddress, writeAddress } from "./address.js";
import { Latest, request } from "./api.js";
import { squareName } from "./board.js";
import { byId, offerSizes, randomSeed, setUsable } from "./dom.js";
import { Grid } from "./grid.js";
import { sentences, t } from "./language.js";
import { PasteDialog } from "./paste.js";
import { drawGame, drawVerdict } from "./play-drawing.js";
import { edited, emptyGame, gameIn, has, paramsOf, positionOf } from "./position.js";
import { clearAlert, fail, Failure, hasFailed, isAborted, messageOf, setState, waitFor } from "./status.js";

/** @import { Completion, Heat, Position, Setup, Square } from "./api.js" */
/** @import { Edit } from "./grid.js" */
/** @import { Advice, Findings } from "./play-drawing.js" */
/** @import { Game } from "./position.js" */

const size = byId("play-n", HTMLSelectElement);
const heatSwitch = byId("play-heat", HTMLInputElement);
const heatNote = byId("play-heat-note", HTMLElement);

export class PlayView {
  #game = emptyGame(8);
  /** @type {Game[]} */
  #past = [];
  /** @type {Game[]} */
  #future = [];
  /** @type {Findings} */
  #findings = {};

  #checking = new Latest();
  #searching = new Latest();
  #grid = new Grid(byId("play-grid", HTMLElement), byId("play-readout", HTMLElement), this.#edit.bind(this));
  #paste;
  #setup;

  /** @param {Setup} setup */
  constructor(setup) {
    this.#setup = setup;
    this.#paste = new PasteDialog(setup.formats, (position, note) => {
      this.#startOver({ ...emptyGame(position.n), ...position }, note);
    });
    /** @type {Record<string, () => void>} */
    const actions = {
      hint: () => void this.#search((signal) => this.#solve(false, signal)),
      solve: () => void this.#search((signal) => this.#solve(true, signal)),
      puzzle: () => void this.#search((signal) => this.#newPuzzle(signal)),
      undo: () => this.#travel(this.#past, this.#future),
      redo: () => this.#travel(this.#future, this.#past),
      clear: () => this.#clear(),
      paste: () => this.#paste.open(),
    };
    for (const [name, action] of Object.entries(actions)) {
      byId(`play-${name}`, HTMLButtonElement).addEventListener("click", action);
    }
    size.addEventListener("change", () => this.#startOver(emptyGame(Number(size.value))));
    heatSwitch.addEventListener("change", () => this.#show(this.#game));

    const isInUse = () => !byId("play", HTMLElement).hidden && !this.#paste.isOpen;
    window.addEventListener("resize", () => isInUse() && this.#grid.cells.length > 0 && this.#draw());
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
    const game = gameIn(params, this.#setup.play_max_n);
    heatSwitch.checked = params.get("heat") === "true";
    if (this.#grid.cells.length > 0) this.#change(game);
    else this.#show(game);
  }

  close() {
    this.#checking.abort();
    this.#searching.abort();
    this.#paste.close();
  }

  /**
   * @param {Square} square
   * @param {Edit} edit
   */
  #edit(square, edit) {
    const { n, givens, queens, blocks } = this.#game;
    if (edit === "tool") {
      if (byId("play-inspect", HTMLInputElement).checked) return;
      edit = byId("play-queen", HTMLInputElement).checked ? "queen" : "block";
    }
    // A stray click must not undo part of a puzzle.
    if (has(givens, square)) {
      this.#advise({ text: t("The queen on {0} is given, and cannot be moved.", squareName(square, n)) });
    } else if (edit === "queen" && has(blocks, square) && !has(queens, square)) {
      this.#advise({ text: t("{0} is blocked. The Block tool frees it.", squareName(square, n)) });
    } else {
      this.#change(edited(this.#game, square, edit));
    }
  }

  /** Clears the player's own marks from a puzzle, and the givens only if nothing else is left. */
  #clear() {
    const empty = emptyGame(this.#game.n);
    const puzzle = { ...empty, givens: this.#game.givens };
    this.#startOver(isSame(puzzle, this.#game) ? empty : puzzle);
  }

  /**
   * Replaces the whole position, in a way that both Undo and the browser's Back take back.
   * @param {Game} game
   */
  #startOver(game, note = "") {
    pushAddress("play", { ...paramsOf(game), heat: heatSwitch.checked });
    this.#change(game, note);
  }

  /**
   * Moves to a position, in a way that Undo takes back.
   * @param {Game} game
   */
  #change(game, note = "") {
    if (!isSame(game, this.#game)) {
      this.#past.push(this.#game);
      this.#future.length = 0;
    }
    this.#show(game, note);
  }

  /**
   * @param {Game[]} from
   * @param {Game[]} to
   */
  #travel(from, to) {
    const game = from.pop();
    if (!game) return;
    to.push(this.#game);
    this.#show(game);
  }

  /** @param {Game} game */
  #show(game, note = "") {
    writeAddress("play", { ...paramsOf(game), heat: heatSwitch.checked });
    this.#findings = { attacked: game.n === this.#game.n ? this.#findings.attacked : [], advice: { text: note } };
    this.#game = game;
    this.#searching.abort();
    clearAlert();
    setState("ready"); // the board itself needs no request, and the verdict says whether it is checked
    offerSizes(size, this.#setup.play_max_n, game.n);
    setUsable(byId("play-undo", HTMLButtonElement), this.#past.length > 0);
    setUsable(byId("play-redo", HTMLButtonElement), this.#future.length > 0);
    this.#grid.resize(game.n);
    this.#draw();
    waitFor(this.#check()).catch((error) => {
      if (isAborted(error)) return;
      this.#findings.attacked = this.#findings.verdict?.attacked;
      this.#draw();
      fail(error);
    });
  }

  async #check() {
    const options = { body: positionOf(this.#game), signal: this.#checking.next() };
    heatNote.textContent = "";
    this.#findings.verdict = await request("check", options);
    this.#findings.attacked = this.#findings.verdict?.attacked;
    this.#draw();
    if (!heatSwitch.checked) return;
    heatNote.textContent = t("Counting the completions…");
    try {
      /** @type {Heat} */
      const heat = await request("heat", options);
      this.#findings.heat = heat;
      this.#draw();
      heatNote.textContent = heat.total === 0 ? t("No completion is left.") : sentences(
        t("{0} {0|completion|completions}.", heat.total),
        t("A square's number counts those with a queen on it. Point at a square, or use Inspect, to read it."),
      );
    } catch (error) {
      if (isAborted(error)) return;
      heatNote.textContent = t("No heat map: {0}", messageOf(error));
      if (error instanceof Failure) throw error;
    }
  }

  /**
   * Runs a search that a button asked for. The button is also the way to try it again.
   * @param {(signal: AbortSignal) => Promise<void>} search
   */
  async #search(search) {
    if (hasFailed()) this.#show(this.#game);
    this.#advise({ text: t("Searching…") });
    try {
      await waitFor(search(this.#searching.next()));
    } catch (error) {
      if (!isAborted(error)) this.#advise({ text: t("No answer: {0}", messageOf(error)) });
    }
  }

  /** @param {AbortSignal} signal */
  async #newPuzzle(signal) {
    /** @type {Position} */
    const { n, queens: givens } = await request("generate", { query: { n: this.#game.n, seed: randomSeed() }, signal });
    this.#startOver({ ...emptyGame(n), givens }, t("This puzzle has exactly one solution. The blue queens are given."));
  }

  /**
   * @param {boolean} whole whether to place all the rest, or to point at one square
   * @param {AbortSignal} signal
   */
  async #solve(whole, signal) {
    const game = this.#game;
    /** @type {(asked: Game) => Promise<Completion>} */
    const complete = (asked) => request("solve", { body: positionOf(asked), signal });
    const name = (/** @type {Square} */ square) => squareName(square, game.n);
    const { possible, rest, remove } = await complete(game);
    if (remove && !has(game.givens, remove)) {
      const text = t("This cannot be completed. Take back the queen on {0}, and it can.", name(remove));
      this.#advise({ text, remove });
    } else if (!possible) {
      const isSolvable = game.queens.length > 0 && (await complete({ ...game, queens: [] })).possible;
      const text = isSolvable
        ? t("This cannot be completed. Take back some queens, or clear the board.")
        : t("This board has no solution, wherever you put your queens.");
      this.#advise({ text });
    } else if (rest.length === 0) {
      this.#advise({ text: t("There is nothing left to place.") });
    } else if (whole) {
      this.#change({ ...game, queens: [...game.queens, ...rest] });
    } else {
      this.#advise({ text: t("Hint: a queen on {0} leads to a solution.", name(rest[0])), add: rest[0] });
    }
  }

  /** @param {Advice} advice */
  #advise(advice) {
    this.#findings.advice = advice;
    const square = advice.add ?? advice.remove;
    if (square) this.#grid.moveTo(square, false);
    this.#draw();
    byId("play-status", HTMLElement).scrollIntoView({ block: "nearest" });
  }

  #draw() {
    drawGame(this.#game, this.#findings, this.#grid.cells);
    drawVerdict(this.#game, this.#findings);
    this.#grid.showReadout();
  }
}

/**
 * @param {Game} a
 * @param {Game} b
 */
function isSame(a, b) {
  return JSON.stringify(paramsOf(a)) === JSON.stringify(paramsOf(b));
}
