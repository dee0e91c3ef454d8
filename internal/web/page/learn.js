// Learn: one algorithm, step by step.

import { navigate, numberIn, writeAddress } from "./address.js";
import { algorithmLabel, algorithmNamed, drawFrame, tried, triesBoards } from "./algorithm.js";
import { setup } from "./api.js";
import { byId, digits, html, offerSizes, randomSeed } from "./dom.js";
import { explain, explainLocal } from "./explanation.js";
import { fromServer, sentences, t } from "./language.js";
import { drawLocalFrame, drawLocalState, drawScoreChart } from "./local.js";
import { Player, topSpeed } from "./player.js";
import { loadLocalRun, loadRun } from "./replay.js";
import { SourcePanel } from "./source.js";
import { drawState } from "./state.js";
import { drawTree } from "./tree.js";

/** @import { Algorithm, Query } from "./api.js" */
/** @import { Explanation } from "./explanation.js" */
/** @import { OpenView } from "./main.js" */
/** @import { Playback } from "./player.js" */

const choice = byId("learn-algorithm", HTMLSelectElement);
const size = byId("learn-n", HTMLSelectElement);
const seed = byId("learn-seed", HTMLInputElement);
const sideways = byId("learn-sideways", HTMLInputElement);
const board = byId("learn-board", SVGSVGElement);
const statePanel = byId("learn-state", HTMLElement);
const usualSpeed = 3;
const named = (/** @type {string} */ name) => algorithmNamed([...setup.algorithms, ...setup.local_searches], name);

const player = new Player(byId("learn-player", HTMLElement), "step", () => {
  record({ step: player.position, speed: player.speed });
});
const source = new SourcePanel(() => {
  record({ language: source.language });
  player.redraw();
});
/** @type {Query} what the address holds */
let state = {};

for (const control of [choice, size, seed, sideways]) control.addEventListener("change", restart);
byId("learn-new-seed", HTMLButtonElement).addEventListener("click", () => {
  seed.valueAsNumber = randomSeed();
  restart();
});
window.addEventListener("resize", () => player.redraw());

function restart() {
  // A field that holds no usable number goes back to that of the run on screen.
  for (const field of [seed, sideways]) if (!field.validity.valid) field.value = field.defaultValue;
  const run = chosenRun(named(choice.value));
  navigate("learn", { ...run, step: 0, speed: player.speed, language: source.language });
}

/** @type {OpenView} */
export async function openLearn(params, visit) {
  const algorithm = named(params.get("algorithm") ?? "backtrack");
  const isLocal = setup.local_searches.includes(algorithm);
  const n = numberIn(params, "n", Math.min(8, algorithm.max_n), 1, algorithm.max_n);
  const [step, speed] = [numberIn(params, "step", 0), numberIn(params, "speed", usualSpeed, 1, topSpeed)];
  // A field that this algorithm has no use for keeps its value for the next one that has.
  if (isLocal) seed.value = seed.defaultValue = String(numberIn(params, "seed", 1, 0, Number(seed.max)));
  if (climbs(algorithm)) {
    sideways.value = sideways.defaultValue = String(numberIn(params, "sideways", 0, 0, Number(sideways.max)));
  }
  source.open(algorithm, params.get("language"));
  offerAlgorithms(algorithm);
  offerSizes(size, algorithm.max_n, n);
  byId("learn", HTMLElement).classList.toggle("local", isLocal);
  byId("learn-sideways-field", HTMLElement).hidden = !climbs(algorithm);
  for (const note of document.querySelectorAll(".method")) {
    note.textContent = t("The idea: {0}.", fromServer(algorithm.summary));
  }

  const run = chosenRun(algorithm);
  state = {};
  record({ ...run, step, speed, language: source.language });
  visit.addEventListener("abort", () => player.unload());
  const loading = isLocal ? loadLocal(algorithm, n, run, visit) : load(algorithm, n, run, visit);
  await player.load(loading, step, speed);
}

/** @param {Query} changes */
function record(changes) {
  writeAddress("learn", Object.assign(state, changes));
}

/** @param {Algorithm} chosen */
function offerAlgorithms(chosen) {
  /** @type {(label: string, algorithms: Algorithm[]) => HTMLElement} */
  const group = (label, algorithms) => {
    return html("optgroup", { label }, ...algorithms.map(({ name }) => new Option(algorithmLabel(name), name)));
  };
  choice.replaceChildren(
    group(t("Find every solution"), setup.algorithms),
    group(t("Local search: find one solution"), setup.local_searches),
  );
  choice.value = chosen.name;
}

/**
 * Reads the controls that an algorithm has a use for.
 * @param {Algorithm} algorithm
 */
function chosenRun(algorithm) {
  /** @type {Query} */
  const run = { algorithm: algorithm.name, n: Math.min(Number(size.value), algorithm.max_n) };
  if (setup.local_searches.includes(algorithm)) run.seed = seed.valueAsNumber;
  if (climbs(algorithm)) run.sideways = sideways.valueAsNumber;
  return run;
}

/**
 * @param {Algorithm} algorithm
 * @param {number} n
 * @param {Query} run
 * @param {AbortSignal} signal
 * @returns {Promise<Playback>}
 */
async function load(algorithm, n, run, signal) {
  const { outline, replay } = await loadRun(run, "step", signal);
  /** @type {Playback["draw"]} */
  const draw = async (position, stride) => {
    const frame = await replay.frame(position, stride);
    signal.throwIfAborted();
    drawFrame(board, n, frame, "numbers");
    drawState(statePanel, algorithm, n, frame);
    const ending = t("The search is over, with {0} {0|solution|solutions}.", Number(frame.solutions));
    drawText(explain(frame), position === replay.length ? ending : "", {
      [tried(algorithm)]: frame.tries,
      ...(triesBoards(algorithm) ? {} : { [t("Placements")]: frame.placements }),
      [t("Solutions")]: frame.solutions,
      [t("Work done")]: frame.work,
    });
    // These two measure their panels, so they come when all else is laid out.
    source.mark(frame);
    drawTree(byId("learn-tree", SVGSVGElement), n, frame);
  };
  return { length: replay.length, solutions: outline.solution_steps, draw };
}

/**
 * @param {Algorithm} algorithm
 * @param {number} n
 * @param {Query} run
 * @param {AbortSignal} signal
 * @returns {Promise<Playback>}
 */
async function loadLocal(algorithm, n, run, signal) {
  const { history, replay } = await loadLocalRun(run, signal);
  const breeds = algorithm.name === "genetic"; // it moves no single queen, so no move has a score
  /** @type {Playback["draw"]} */
  const draw = async (position, stride) => {
    const sent = await replay.frame(position, stride);
    const frame = breeds ? { ...sent, scores: undefined } : sent;
    signal.throwIfAborted();
    drawLocalFrame(board, n, frame, climbs(algorithm));
    drawLocalState(statePanel, frame);
    const givesUp = position === replay.length && !history.solved;
    const isHopeless = (n === 2 || n === 3) && (givesUp || frame.kind === "start" || frame.kind === "stuck");
    const ending =
      isHopeless ? t("No solution exists for n = {0}.", n)
      : givesUp ? t("The search ends here, unsolved.")
      : frame.kind === "stuck" ? t("Start again.")
      : "";
    drawText(explainLocal(frame, algorithm.name), ending, {
      [t("Attacking pairs")]: frame.pairs,
      [breeds ? t("Generations") : t("Moves tried")]: frame.steps,
      [t("Restarts")]: Number(frame.starts) - 1,
    });
    source.mark(frame);
    drawScoreChart(byId("learn-score", SVGSVGElement), history, position);
  };
  return { length: replay.length, solutions: history.solved ? [replay.length] : [], draw };
}

/**
 * @param {Explanation} explanation
 * @param {string} ending what follows the step, if anything needs saying
 * @param {Record<string, string | number>} counts
 */
function drawText({ tone, sign, text }, ending, counts) {
  const paragraph = byId("learn-explanation", HTMLElement);
  paragraph.ariaLive = player.playing ? "off" : "polite"; // a screen reader cannot keep up
  const words = html("span", {}, sentences(text, ending));
  paragraph.replaceChildren(html("b", { class: tone, "aria-hidden": "true" }, sign), words);
  byId("learn-counts", HTMLElement).replaceChildren(...Object.entries(counts).map(([name, count]) => {
    return html("div", {}, html("dt", {}, name), html("dd", {}, digits(Number(count))));
  }));
}

/**
 * Only hill climbing weighs every move at each step, and only it has a limit on sideways moves.
 * @param {Algorithm} algorithm
 */
function climbs({ name }) {
  return name === "hill-climbing";
}
