// Race: several algorithms on one clock of work done.

import { listIn, numberIn, writeAddress } from "./address.js";
import { clearAlert, showAlert } from "./alert.js";
import { Latest } from "./api.js";
import { Chart } from "./chart.js";
import { byId, digits, html, offerSizes, svg } from "./dom.js";
import { Player, speeds, topSpeed } from "./player.js";
import { algorithmNamed, drawFrame, offerAlgorithms, tried } from "./algorithm.js";
import { Replay } from "./replay.js";

/** @import { Algorithm, Frame, Outline, Setup } from "./api.js" */
/** @import { Playback } from "./player.js" */

const size = byId("race-n", HTMLSelectElement);
const usual = ["backtrack", "attack-map", "arrays", "shift"];
const usualSeconds = 40; // at the speed that a race starts with, it takes no longer

export class RaceView {
  #latest = new Latest();
  #player = new Player(byId("race-player", HTMLElement), "Work");
  #chart = new Chart();
  #setup;
  #choices;
  #maxN;
  /** @type {Algorithm[]} */
  #algorithms = [];
  #n = 0;

  /** @param {Setup} setup */
  constructor(setup) {
    this.#setup = setup;
    this.#maxN = Math.max(...setup.algorithms.map((a) => a.max_n));
    const restart = () => {
      const algorithms = setup.algorithms.filter((_, i) => this.#choices[i].checked);
      clearAlert();
      this.#load(algorithms, Number(size.value), 0, 0).catch((error) => {
        this.#showChoices();
        showAlert(error);
      });
    };
    this.#choices = offerAlgorithms(byId("race-algorithms", HTMLElement), setup, "checkbox", restart);
    size.addEventListener("change", restart);
  }

  /** @param {URLSearchParams} params */
  async open(params) {
    const names = params.has("algorithms") ? listIn(params, "algorithms") : usual;
    const algorithms = names.map((name) => algorithmNamed(this.#setup, name));
    const n = numberIn(params, "n", Math.min(8, ...algorithms.map((a) => a.max_n)), 1, this.#maxN);
    await this.#load(algorithms, n, numberIn(params, "work", 0, 0, Number.MAX_SAFE_INTEGER), numberIn(params, "speed", 0, 1, topSpeed));
  }

  close() {
    this.#latest.abort();
    this.#player.unload();
    this.#chart.close();
  }

  #showChoices() {
    for (const choice of this.#choices) choice.checked = this.#algorithms.some((a) => a.name === choice.value);
    offerSizes(size, this.#maxN, this.#n);
  }

  /**
   * @param {Algorithm[]} algorithms
   * @param {number} n
   * @param {number} work
   * @param {number} speed 0 to suit the length of the race
   */
  async #load(algorithms, n, work, speed) {
    if (algorithms.length < 2) throw new Error("A race needs two algorithms or more. Add another before you drop this one.");
    const slow = algorithms.find((a) => a.max_n < n);
    if (slow) throw new Error(`${slow.name} races on boards up to ${slow.max_n} × ${slow.max_n}. Choose a smaller board, or leave it out.`);
    [this.#algorithms, this.#n] = [algorithms, n];
    this.#showChoices();
    this.#player.unload();

    const signal = this.#latest.next();
    const replays = await Promise.all(algorithms.map((a) => Replay.load({ algorithm: a.name, n }, "work", signal)));
    const totals = replays.map((replay) => replay.length);
    const lanes = algorithms.map((algorithm, i) => new Lane(algorithm, n, replays[i].outline, totals));
    byId("race-lanes", HTMLElement).replaceChildren(...lanes.map((lane) => lane.element));
    const length = Math.max(...totals);
    /** @type {Playback["draw"]} */
    const draw = async (clock, stride) => {
      const frames = await Promise.all(replays.map((replay) => replay.frame(clock, stride)));
      signal.throwIfAborted();
      lanes.forEach((lane, i) => lane.draw(frames[i], clock));
      writeAddress("race", { algorithms: algorithms.map((a) => a.name).join(), n, work: clock, speed: this.#player.speed });
    };
    this.#player.load({ length, solutions: [], draw }, work, speed || (speeds.find((s) => s * usualSeconds >= length) ?? topSpeed));
    void this.#chart.show(n);
  }
}

class Lane {
  #board = svg("svg", { class: "board", role: "img" });
  #progress = html("progress");
  #result = html("p", { class: "result" });
  #tries = html("dd");
  #solutions = html("dd");
  #n;
  #total;
  #finish;
  #lastSolution;

  /**
   * @param {Algorithm} algorithm
   * @param {number} n
   * @param {Outline} outline
   * @param {number[]} totals everyone's work
   */
  constructor(algorithm, n, { work: total, last_solution: lastSolution }, totals) {
    this.#lastSolution = lastSolution;
    this.#n = n;
    this.#total = total;
    const rank = 1 + totals.filter((other) => other < total).length;
    const tied = totals.filter((other) => other === total).length > 1 ? "Tied " : "";
    this.#finish = `⚑ ${tied}${["1st", "2nd", "3rd"][rank - 1] ?? `${rank}th`} at ${digits(total)}`;
    this.#progress.ariaLabel = `Progress of ${algorithm.name}`;
    const counts = html("dl", {}, html("dt", {}, "Solutions"), this.#solutions, html("dt", {}, tried(algorithm)), this.#tries);
    this.element = html("article", { class: "panel lane", "aria-label": algorithm.name },
      html("h2", { title: algorithm.summary }, algorithm.name), this.#board, this.#progress, this.#result, counts);
  }

  /**
   * @param {Frame} frame
   * @param {number} clock
   */
  draw(frame, clock) {
    const finished = clock >= this.#total;
    // A search ends on an empty board, so a lane that is done shows its last solution.
    const lastBoard = { square: undefined, attack: undefined, state: undefined, queens: this.#lastSolution };
    drawFrame(this.#board, this.#n, finished ? { ...frame, ...lastBoard, kind: "solution" } : frame);
    this.element.classList.toggle("finished", finished);
    this.#progress.value = finished ? 1 : clock / this.#total;
    this.#result.textContent = finished ? this.#finish : `${Math.floor((100 * clock) / this.#total)}% done`;
    this.#solutions.textContent = digits(Number(frame.solutions));
    this.#tries.textContent = digits(Number(frame.tries));
  }
}
