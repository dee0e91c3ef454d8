// Race: several algorithms on one clock of work done.

import { listIn, navigate, numberIn, writeAddress } from "./address.js";
import { algorithmLabel, algorithmNamed, drawFrame, idea, tried } from "./algorithm.js";
import { setup } from "./api.js";
import { clearChart, showChart } from "./chart.js";
import { byId, digits, html, offerSizes, svg } from "./dom.js";
import { listed, t } from "./language.js";
import { Player, topSpeed } from "./player.js";
import { loadRun } from "./replay.js";
import { showAlert } from "./status.js";

/** @import { Algorithm, Frame, Outline } from "./api.js" */
/** @import { OpenView } from "./main.js" */
/** @import { Playback } from "./player.js" */

const size = byId("race-n", HTMLSelectElement);
const group = byId("race-algorithms", HTMLElement);
const usual = ["backtrack", "attack-map", "arrays", "shift"];
const maxN = () => Math.max(...setup.algorithms.map((a) => a.max_n));

const player = new Player(byId("race-player", HTMLElement), "work", () => {
  const algorithms = racers.map((a) => a.name).join();
  writeAddress("race", { algorithms, n: boardSize, work: player.position, speed: player.speed });
});
/** @type {Algorithm[]} */
let racers = [];
let boardSize = 0;

for (const control of [group, size]) control.addEventListener("change", restart);

// On a small screen the choices fold away, to leave the room to the race.
const isLarge = matchMedia("(width >= 44rem) and (height >= 32rem)");
const details = byId("race-choice", HTMLDetailsElement);
const fold = () => (details.open = isLarge.matches);
document.addEventListener("click", (event) => event.composedPath().includes(details) || fold());
isLarge.addEventListener("change", fold);
fold();

/** @type {OpenView} */
export async function openRace(params, visit) {
  const names = params.has("algorithms") ? listIn(params, "algorithms") : usual;
  const algorithms = names.map((name) => algorithmNamed(setup.algorithms, name));
  const n = numberIn(params, "n", Math.min(8, ...algorithms.map((a) => a.max_n)), 1, maxN());
  const [work, speed] = [numberIn(params, "work", 0), numberIn(params, "speed", 0, 1, topSpeed)];
  const objection = whyNot(algorithms, n);
  if (objection) throw new Error(objection);
  racers = algorithms;
  boardSize = n;
  showChoices();
  clearChart(n);
  visit.addEventListener("abort", () => player.unload());
  await player.load(load(algorithms, n, visit), work, speed);
  void showChart(n, visit);
}

function restart() {
  const algorithms = setup.algorithms.filter((_, i) => group.querySelectorAll("input")[i].checked);
  const objection = whyNot(algorithms, Number(size.value));
  if (objection) {
    showChoices();
    showAlert(objection);
  } else {
    navigate("race", { algorithms: algorithms.map((a) => a.name).join(), n: size.value });
  }
}

function showChoices() {
  for (const [i, algorithm] of setup.algorithms.entries()) {
    // Each box is made only once, so that it keeps the keyboard's focus.
    if (i === group.children.length) {
      group.append(html("label", {}, html("input", { type: "checkbox", value: algorithm.name }), html("span")));
    }
    group.querySelectorAll("input")[i].checked = racers.includes(algorithm);
    group.querySelectorAll("span")[i].textContent = algorithmLabel(algorithm.name);
  }
  byId("race-choice-summary", HTMLElement).textContent = t("{0} algorithms", racers.length);
  offerSizes(size, maxN(), boardSize);
}

/**
 * @param {Algorithm[]} algorithms
 * @param {number} n
 * @param {AbortSignal} signal
 * @returns {Promise<Playback>}
 */
async function load(algorithms, n, signal) {
  const names = algorithms.map((a) => a.name);
  const runs = await Promise.all(names.map((algorithm) => loadRun({ algorithm, n }, "work", signal)));
  const totals = runs.map(({ outline }) => outline.work);
  const lanes = algorithms.map((algorithm, i) => new Lane(algorithm, n, runs[i].outline, totals));
  byId("race-lanes", HTMLElement).replaceChildren(...lanes.map((lane) => lane.element));
  const least = Math.min(...totals);
  const winners = listed(names.filter((_, i) => totals[i] === least).map(algorithmLabel));
  const reason = whyItWon(runs.map(({ outline }, i) => ({ ...outline, name: names[i] })));
  /** @type {Playback["draw"]} */
  const draw = async (clock, stride) => {
    const frames = await Promise.all(runs.map(({ replay }) => replay.frame(clock, stride)));
    signal.throwIfAborted();
    lanes.forEach((lane, i) => lane.draw(frames[i], clock));
    const standing = byId("race-standing", HTMLElement);
    const text = clock < least ? t("Nobody has finished yet.") : t("⚑ Winner: {0}, after {1} ticks.", winners, least);
    if (standing.textContent !== text) standing.textContent = text; // a screen reader would repeat it
    standing.classList.toggle("won", clock >= least);
    byId("race-reason", HTMLElement).textContent = clock < least ? "" : reason;
  };
  return { length: Math.max(...totals), solutions: [], draw };
}

/**
 * Work is the number of tries times the cost of one, so the winner beat the next best in one of the two.
 * @param {(Outline & {name: string})[]} runs
 */
function whyItWon(runs) {
  const [first, ...others] = runs.toSorted((a, b) => a.work - b.work);
  const second = others.find(({ work }) => work > first.work);
  if (!second) return t("They all do the same work.");
  const [cost, otherCost] = [first, second].map(({ work, tries }) => (work / tries).toFixed(1));
  const values = [first.name, second.name, first.tries, second.tries, cost, otherCost];
  return first.tries < second.tries
    ? t("{0} beat {1} by trying less: {2} tries against {3}, at {4} and {5} ticks a try.", ...values)
    : t("{0} beat {1} by cheaper tries: {4} ticks each against {5}, for {2} and {3} tries.", ...values);
}

/**
 * Says why a race cannot be run, or returns "".
 * @param {Algorithm[]} algorithms
 * @param {number} n
 */
function whyNot(algorithms, n) {
  if (algorithms.length < 2) return t("A race needs two algorithms or more. Add another before you drop this one.");
  const slow = algorithms.find((a) => a.max_n < n);
  if (!slow) return "";
  return t("{0} races on boards up to {1} × {1}. Choose a smaller board, or leave it out.", slow.name, slow.max_n);
}

class Lane {
  #board = svg("svg", { class: "board", role: "img" });
  #progress = html("progress");
  #result = html("p", { class: "result" });
  #tries = html("dd");
  #solutions = html("dd");
  #n;
  #outline;
  #finish;

  /**
   * @param {Algorithm} algorithm
   * @param {number} n
   * @param {Outline} outline
   * @param {number[]} totals everyone's work
   */
  constructor(algorithm, n, outline, totals) {
    this.#n = n;
    this.#outline = outline;
    const { work } = outline;
    const rank = 1 + totals.filter((other) => other < work).length;
    const suffix = ["st", "nd", "rd"][rank - 1] ?? "th";
    const isTied = totals.filter((other) => other === work).length > 1;
    this.#finish = isTied ? t("⚑ Tied {0}{1} at {2}", rank, suffix, work) : t("⚑ {0}{1} at {2}", rank, suffix, work);
    this.#progress.ariaLabel = t("Progress of {0}", algorithm.name);
    const title = html("h2", {}, algorithmLabel(algorithm.name));
    const counts = html("dl", {},
      html("div", {}, html("dt", {}, t("Solutions")), this.#solutions),
      html("div", {}, html("dt", {}, tried(algorithm)), this.#tries));
    this.element = html("article", { class: "panel lane", "aria-label": algorithm.name },
      title, this.#board, this.#progress, this.#result, counts, idea(algorithm));
  }

  /**
   * @param {Frame} frame
   * @param {number} clock
   */
  draw(frame, clock) {
    const { work, last_solution: queens } = this.#outline;
    const finished = clock >= work;
    // A search ends on an empty board, so a lane that is done shows its last solution, if it found any.
    drawFrame(this.#board, this.#n, finished ? { kind: queens.length > 0 ? "solution" : "start", queens } : frame);
    this.element.classList.toggle("finished", finished);
    this.#progress.value = finished ? 1 : clock / work;
    this.#result.textContent = finished ? this.#finish : t("{0}% done", Math.floor((100 * clock) / work));
    this.#solutions.textContent = digits(Number(frame.solutions));
    this.#tries.textContent = digits(Number(frame.tries));
  }
}
