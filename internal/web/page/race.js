// Race: several algorithms on one clock of work done.

import { listIn, navigate, numberIn, writeAddress } from "./address.js";
import { algorithmLabel, algorithmNamed, drawFrame, tried } from "./algorithm.js";
import { Latest } from "./api.js";
import { Chart } from "./chart.js";
import { byId, digits, html, offerSizes, svg } from "./dom.js";
import { fromServer, listed, t } from "./language.js";
import { Player, speeds, topSpeed } from "./player.js";
import { loadRun } from "./replay.js";
import { showAlert } from "./status.js";

/** @import { Algorithm, Frame, Outline, Setup } from "./api.js" */
/** @import { Playback } from "./player.js" */

const size = byId("race-n", HTMLSelectElement);
const group = byId("race-algorithms", HTMLElement);
const usual = ["backtrack", "attack-map", "arrays", "shift"];
const usualSeconds = 40; // at the speed that a race starts with, it takes no longer

export class RaceView {
  #latest = new Latest();
  #player = new Player(byId("race-player", HTMLElement), "work");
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
    this.#choices = setup.algorithms.map(({ name }) => {
      const [input, text] = [html("input", { type: "checkbox", value: name }), html("span")];
      group.append(html("label", {}, input, text));
      return { input, text };
    });
    for (const control of [group, size]) control.addEventListener("change", () => this.#restart());

    // On a small screen the choices fold away, to leave the room to the race.
    const isLarge = matchMedia("(width >= 44rem) and (height >= 32rem)");
    const details = byId("race-choice", HTMLDetailsElement);
    const fold = () => (details.open = isLarge.matches);
    document.addEventListener("click", (event) => event.composedPath().includes(details) || fold());
    isLarge.addEventListener("change", fold);
    fold();
  }

  /** @param {URLSearchParams} params */
  async open(params) {
    const names = params.has("algorithms") ? listIn(params, "algorithms") : usual;
    const algorithms = names.map((name) => algorithmNamed(this.#setup.algorithms, name));
    const n = numberIn(params, "n", Math.min(8, ...algorithms.map((a) => a.max_n)), 1, this.#maxN);
    const [work, speed] = [numberIn(params, "work", 0), numberIn(params, "speed", 0, 1, topSpeed)];
    const objection = whyNot(algorithms, n);
    if (objection) throw new Error(objection);
    [this.#algorithms, this.#n] = [algorithms, n];
    this.#showChoices();
    this.#chart.clear(n);
    /** @param {number} length */
    const speedFor = (length) => speed || speeds.find((s) => s * usualSeconds >= length) || topSpeed;
    await this.#player.load(this.#load(algorithms, n), work, speedFor);
    void this.#chart.show(n);
  }

  close() {
    this.#latest.abort();
    this.#player.unload();
    this.#chart.close();
  }

  #restart() {
    const algorithms = this.#setup.algorithms.filter((_, i) => this.#choices[i].input.checked);
    const objection = whyNot(algorithms, Number(size.value));
    if (objection) {
      this.#showChoices();
      showAlert(objection);
    } else {
      navigate("race", { algorithms: algorithms.map((a) => a.name).join(), n: size.value });
    }
  }

  #showChoices() {
    for (const [i, algorithm] of this.#setup.algorithms.entries()) {
      const { input, text } = this.#choices[i];
      input.checked = this.#algorithms.includes(algorithm);
      text.textContent = algorithmLabel(algorithm.name);
      text.title = fromServer(algorithm.summary);
    }
    byId("race-choice-summary", HTMLElement).textContent = t("{0} algorithms", this.#algorithms.length);
    offerSizes(size, this.#maxN, this.#n);
  }

  /**
   * @param {Algorithm[]} algorithms
   * @param {number} n
   * @returns {Promise<Playback>}
   */
  async #load(algorithms, n) {
    const signal = this.#latest.next();
    const names = algorithms.map((a) => a.name);
    const runs = await Promise.all(names.map((algorithm) => loadRun({ algorithm, n }, "work", signal)));
    const totals = runs.map(({ outline }) => outline.work);
    const lanes = algorithms.map((algorithm, i) => new Lane(algorithm, n, runs[i].outline, totals));
    byId("race-lanes", HTMLElement).replaceChildren(...lanes.map((lane) => lane.element));
    const least = Math.min(...totals);
    const winners = listed(names.filter((_, i) => totals[i] === least).map(algorithmLabel));
    /** @type {Playback["draw"]} */
    const draw = async (clock, stride) => {
      const frames = await Promise.all(runs.map(({ replay }) => replay.frame(clock, stride)));
      signal.throwIfAborted();
      lanes.forEach((lane, i) => lane.draw(frames[i], clock));
      const standing = byId("race-standing", HTMLElement);
      const text = clock < least ? t("Nobody has finished yet.") : t("⚑ Winner: {0}, after {1} ticks.", winners, least);
      if (standing.textContent !== text) standing.textContent = text; // a screen reader would repeat it
      standing.classList.toggle("won", clock >= least);
    };
    const moved = () => {
      writeAddress("race", { algorithms: names.join(), n, work: this.#player.position, speed: this.#player.speed });
    };
    return { length: Math.max(...totals), solutions: [], draw, moved };
  }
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
    const title = html("h2", { title: fromServer(algorithm.summary) }, algorithmLabel(algorithm.name));
    const counts = html("dl", {},
      html("div", {}, html("dt", {}, t("Solutions")), this.#solutions),
      html("div", {}, html("dt", {}, tried(algorithm)), this.#tries));
    this.element = html("article", { class: "panel lane", "aria-label": algorithm.name },
      title, this.#board, this.#progress, this.#result, counts);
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
