// Learn: one algorithm, step by step.

import { numberIn, writeAddress } from "./address.js";
import { clearAlert, showAlert } from "./alert.js";
import { Latest } from "./api.js";
import { byId, digits, html, offerSizes } from "./dom.js";
import { Player, topSpeed } from "./player.js";
import { algorithmNamed, drawFrame, offerAlgorithms, tried, triesBoards } from "./algorithm.js";
import { markLine, showSource } from "./source.js";
import { drawState } from "./state.js";
import { Replay } from "./replay.js";
import { drawTree } from "./tree.js";

/** @import { Algorithm, Frame, Setup } from "./api.js" */
/** @import { Playback } from "./player.js" */

const size = byId("learn-n", HTMLSelectElement);
const explanation = byId("learn-explanation", HTMLElement);
const source = byId("learn-source", HTMLElement);

export class LearnView {
  #latest = new Latest();
  #player = new Player(byId("learn-player", HTMLElement), "Step");
  #setup;
  #choices;
  /** @type {Algorithm | undefined} */
  #sourceShown;

  /** @param {Setup} setup */
  constructor(setup) {
    this.#setup = setup;
    const restart = () => {
      const algorithm = setup.algorithms[this.#choices.findIndex((choice) => choice.checked)];
      clearAlert();
      this.#load(algorithm, Math.min(Number(size.value), algorithm.max_n), 0, this.#player.speed).catch(showAlert);
    };
    this.#choices = offerAlgorithms(byId("learn-algorithms", HTMLElement), setup, "radio", restart);
    size.addEventListener("change", restart);
    window.addEventListener("resize", () => this.#player.redraw());
  }

  /** @param {URLSearchParams} params */
  async open(params) {
    const algorithm = algorithmNamed(this.#setup, params.get("algorithm") ?? "backtrack");
    const n = numberIn(params, "n", Math.min(8, algorithm.max_n), 1, algorithm.max_n);
    const step = numberIn(params, "step", 0, 0, Number.MAX_SAFE_INTEGER);
    await this.#load(algorithm, n, step, numberIn(params, "speed", 3, 1, topSpeed));
  }

  close() {
    this.#latest.abort();
    this.#player.unload();
  }

  /**
   * @param {Algorithm} algorithm
   * @param {number} n
   * @param {number} step
   * @param {number} speed
   */
  async #load(algorithm, n, step, speed) {
    this.#player.unload();
    for (const choice of this.#choices) choice.checked = choice.value === algorithm.name;
    offerSizes(size, algorithm.max_n, n);
    byId("learn-method", HTMLElement).textContent = `${algorithm.summary}.`;

    const run = { algorithm: algorithm.name, n };
    const signal = this.#latest.next();
    const replay = await Replay.load(run, "step", signal);
    /** @type {Playback["draw"]} */
    const draw = async (position, stride) => {
      const frame = await replay.frame(position, stride);
      signal.throwIfAborted();
      this.#draw(algorithm, n, frame, position === replay.length);
      writeAddress("learn", { ...run, step: position, speed: this.#player.speed });
    };
    this.#player.load({ length: replay.length, solutions: replay.outline.solution_steps, draw }, step, speed);
  }

  /**
   * @param {Algorithm} algorithm
   * @param {number} n
   * @param {Frame} frame
   * @param {boolean} isLast
   */
  #draw(algorithm, n, frame, isLast) {
    drawFrame(byId("learn-board", SVGSVGElement), n, frame, "numbers");
    drawState(byId("learn-state", HTMLElement), algorithm, n, frame);

    const [style, sign] =
      frame.kind === "solution" ? ["gold", "★"]
      : frame.safe === false ? ["bad", "✕"]
      : frame.safe ? ["good", "✓"]
      : ["", frame.kind === "undo" ? "↑" : frame.kind === "place" ? "↓" : "…"];
    const ending = isLast ? ". The search is over." : frame.step === 0 ? ". Press play, or take one step at a time." : "";
    explanation.ariaLive = this.#player.playing ? "off" : "polite"; // a screen reader cannot keep up
    explanation.replaceChildren(html("b", { class: style, "aria-hidden": "true" }, sign), html("span", {}, frame.text + ending));

    const placed = triesBoards(algorithm) ? {} : { Placements: frame.placements };
    const counts = { [tried(algorithm)]: frame.tries, ...placed, Solutions: frame.solutions, "Work done": frame.work };
    byId("learn-counts", HTMLElement).replaceChildren(
      ...Object.entries(counts).map(([name, count]) => html("div", {}, html("dt", {}, name), html("dd", {}, digits(Number(count))))),
    );

    // These two measure their panels, so they come when all else is laid out.
    if (algorithm !== this.#sourceShown) showSource(source, algorithm.source);
    this.#sourceShown = algorithm;
    markLine(source, frame.line);
    drawTree(byId("learn-tree", SVGSVGElement), n, frame);
  }
}
