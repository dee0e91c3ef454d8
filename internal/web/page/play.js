// Play: a board to edit, with the server's verdict, heat map, hints and puzzles.

import { pushAddress, writeAddress } from "./address.js";
import { Latest, request, setup } from "./api.js";
import { squareName } from "./board.js";
import { byId, offerSizes, randomSeed, setUsable } from "./dom.js";
import { Grid } from "./grid.js";
import { sentences, t } from "./language.js";
import { PasteDialog } from "./paste.js";
import { drawGame, drawVerdict } from "./play-drawing.js";
import { cleared, edited, emptyGame, gameIn, has, paramsOf, positionOf } from "./position.js";
import { clearAlert, fail, Failure, hasFailed, isAborted, messageOf, setState, Stopped, waitFor } from "./status.js";

/** @import { Completion, Heat, Position, Square } from "./api.js" */
/** @import { Edit } from "./grid.js" */
/** @import { OpenView } from "./main.js" */
/** @import { Advice, Findings } from "./play-drawing.js" */
/** @import { Game } from "./position.js" */

const size = byId("play-n", HTMLSelectElement);
const heatSwitch = byId("play-heat", HTMLInputElement);
const heatNote = byId("play-heat-note", HTMLElement);

let current = emptyGame(8);
/** @type {Game[]} */
const past = [];
/** @type {Game[]} */
const future = [];
/** @type {Findings} */
let findings = {};

const checking = new Latest();
const searching = new Latest();
const grid = new Grid(editSquare);
const paste = new PasteDialog(takePasted);

/** @type {Record<string, () => void>} */
const actions = {
  hint: () => void runSearch((signal) => solve(false, signal)),
  accept: acceptHint,
  solve: () => void runSearch((signal) => solve(true, signal)),
  puzzle: () => void runSearch(newPuzzle),
  undo: () => travel(past, future),
  redo: () => travel(future, past),
  clear: () => startOver(cleared(current)),
  empty: () => startOver(emptyGame(current.n)),
  paste: () => paste.open(),
};
for (const [name, action] of Object.entries(actions)) {
  byId(`play-${name}`, HTMLButtonElement).addEventListener("click", action);
}
size.addEventListener("change", () => startOver(emptyGame(Number(size.value))));
heatSwitch.addEventListener("change", () => show(current));

const isInUse = () => !byId("play", HTMLElement).hidden && !paste.isOpen;
window.addEventListener("resize", () => isInUse() && grid.cells.length > 0 && draw());
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!isInUse() || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? actions.redo : actions.undo)();
});
document.addEventListener("paste", (event) => {
  if (!isInUse()) return;
  event.preventDefault();
  void paste.load(event.clipboardData?.getData("text") ?? "");
});

/** @type {OpenView} */
export async function openPlay(params, visit) {
  const game = gameIn(params, setup.play_max_n);
  heatSwitch.checked = params.get("heat") === "true";
  visit.addEventListener("abort", () => {
    checking.abort();
    searching.abort();
    paste.close();
  });
  if (grid.cells.length > 0) change(game);
  else show(game);
}

/**
 * @param {Square} square
 * @param {Edit} edit
 */
function editSquare(square, edit) {
  const { n, givens, queens, blocks, my_blocks: myBlocks } = current;
  if (edit === "tool") {
    if (byId("play-inspect", HTMLInputElement).checked) return;
    edit = byId("play-queen", HTMLInputElement).checked ? "queen" : "block";
  }
  // A stray click must not undo part of a puzzle.
  if (has(givens, square)) {
    advise({ text: t("The queen on {0} is given, and cannot be moved.", squareName(square, n)) });
  } else if (has(blocks, square) && !has(queens, square)) {
    advise({ text: t("{0} is blocked by the puzzle, and cannot be freed.", squareName(square, n)) });
  } else if (edit === "queen" && has(myBlocks, square) && !has(queens, square)) {
    advise({ text: t("{0} is blocked. The Block tool frees it.", squareName(square, n)) });
  } else {
    change(edited(current, square, edit));
  }
}

/**
 * The queens of a puzzle are given. Those of a full board, or of a program's output, stay free to be mended.
 * @param {Position} position
 * @param {"text" | "output"} source
 */
function takePasted(position, source) {
  const game = { ...emptyGame(position.n), ...position };
  if (source === "output") startOver(game);
  else if (game.queens.length < game.n) startOver({ ...game, givens: game.queens, queens: [] });
  else startOver(game, t("The text has just this board. To check it for every solution, choose that in Paste."));
}

/**
 * Replaces the whole position, in a way that both Undo and the browser's Back take back.
 * @param {Game} game
 */
function startOver(game, note = "") {
  pushAddress("play", { ...paramsOf(game), heat: heatSwitch.checked });
  change(game, note);
}

/**
 * Moves to a position, in a way that Undo takes back.
 * @param {Game} game
 */
function change(game, note = "") {
  if (!isSame(game, current)) {
    past.push(current);
    future.length = 0;
  }
  show(game, note);
}

/**
 * @param {Game[]} from
 * @param {Game[]} to
 */
function travel(from, to) {
  const game = from.pop();
  if (!game) return;
  to.push(current);
  show(game);
}

/** @param {Game} game */
function show(game, note = "") {
  writeAddress("play", { ...paramsOf(game), heat: heatSwitch.checked });
  findings = { attacked: game.n === current.n ? findings.attacked : [], advice: { text: note } };
  current = game;
  searching.abort();
  clearAlert();
  setState("ready"); // the board itself needs no request, and the verdict says whether it is checked
  offerSizes(size, setup.play_max_n, game.n);
  setUsable(byId("play-undo", HTMLButtonElement), past.length > 0);
  setUsable(byId("play-redo", HTMLButtonElement), future.length > 0);
  grid.resize(game.n);
  draw();
  waitFor(check()).catch((error) => {
    if (isAborted(error)) return;
    findings.attacked = findings.verdict?.attacked;
    draw();
    if (!(error instanceof Stopped)) fail(error);
  });
}

async function check() {
  const options = { body: positionOf(current), signal: checking.next() };
  heatNote.textContent = "";
  findings.verdict = await request("check", options);
  findings.attacked = findings.verdict?.attacked;
  draw();
  if (!heatSwitch.checked) return;
  heatNote.textContent = t("Counting the completions…");
  try {
    /** @type {Heat} */
    const heat = await request("heat", options);
    findings.heat = heat;
    draw();
    heatNote.textContent = heat.total === 0 ? t("No completion is left.") : sentences(
      t("{0} {0|completion|completions}.", heat.total),
      t("A square's number counts those with a queen on it. Point at a square, or use Inspect, to read it."),
    );
  } catch (error) {
    if (isAborted(error)) return;
    heatNote.textContent = error instanceof Stopped ? error.message : t("No heat map: {0}", messageOf(error));
    if (error instanceof Failure) throw error;
  }
}

/**
 * Runs a search that a button asked for. The button is also the way to try it again.
 * @param {(signal: AbortSignal) => Promise<void>} search
 */
async function runSearch(search) {
  if (hasFailed() || !findings.verdict) show(current);
  advise({ text: t("Searching…") });
  try {
    await waitFor(search(searching.next()));
  } catch (error) {
    if (error instanceof Stopped) advise({ text: error.message });
    else if (!isAborted(error)) advise({ text: t("No answer: {0}", messageOf(error)) });
  }
}

/** @param {AbortSignal} signal */
async function newPuzzle(signal) {
  /** @type {Position} */
  const { n, queens: givens } = await request("generate", { query: { n: current.n, seed: randomSeed() }, signal });
  const note = givens.length > 0 ? t("The blue queens are given.") : "";
  startOver({ ...emptyGame(n), givens }, sentences(t("This puzzle has exactly one solution."), note));
}

/**
 * @param {boolean} whole whether to place all the rest, or to point at one square
 * @param {AbortSignal} signal
 */
async function solve(whole, signal) {
  const game = current;
  /** @type {(asked: Game) => Promise<Completion>} */
  const complete = (asked) => request("solve", { body: positionOf(asked), signal });
  const name = (/** @type {Square} */ square) => squareName(square, game.n);
  const { possible, rest, remove } = await complete(game);
  if (remove && !has(game.givens, remove)) {
    const text = t("This cannot be completed. Take back the queen on {0}, and it can.", name(remove));
    advise({ text, remove });
  } else if (!possible) {
    // The player's marks that some solution contradicts are in the way. One that keeps the queens is preferred.
    const unblocked = await complete({ ...game, my_blocks: [] });
    const way = unblocked.possible ? unblocked : await complete(cleared(game));
    const blocks = game.my_blocks.filter((block) => has([...way.rest, ...game.givens, ...game.queens], block));
    const marks = [...blocks, ...(unblocked.possible ? [] : game.queens.filter((queen) => !has(way.rest, queen)))];
    const mark = marks.at(-1);
    if (!way.possible || !mark) return advise({ text: t("This board has no solution, wherever you put your queens.") });
    const text = marks.length === 1 && blocks.length === 1
      ? t("This cannot be completed. Take back the block on {0}, and it can.", name(mark))
      : t("This cannot be completed. Take back some of your marks, starting with the one on {0}.", name(mark));
    advise({ text, remove: mark });
  } else if (rest.length === 0) {
    advise({ text: t("There is nothing left to place.") });
  } else if (whole) {
    change({ ...game, queens: [...game.queens, ...rest] });
  } else {
    advise({ text: t("Hint: a queen on {0} leads to a solution.", name(rest[0])), add: rest[0] });
  }
}

function acceptHint() {
  const { add, remove } = findings.advice ?? {};
  const square = add ?? remove;
  if (square) change(edited(current, square, add ? "queen" : "empty"));
}

/** @param {Advice} advice */
function advise(advice) {
  findings.advice = advice;
  const square = advice.add ?? advice.remove;
  if (square) grid.moveTo(square, false);
  draw();
  document.querySelector(".advice")?.scrollIntoView({ block: "nearest" });
}

function draw() {
  drawGame(current, findings, grid.cells);
  drawVerdict(current, findings);
  setUsable(byId("play-accept", HTMLButtonElement), Boolean(findings.advice?.add ?? findings.advice?.remove));
  grid.showReadout();
}

/**
 * @param {Game} a
 * @param {Game} b
 */
function isSame(a, b) {
  return JSON.stringify(paramsOf(a)) === JSON.stringify(paramsOf(b));
}
