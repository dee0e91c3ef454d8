// The playback bar of Learn and Race. It owns a position from 0 to the end of
// a run, and asks the view to draw it.

import { range, setUsable, within } from "./dom.js";
import { t } from "./language.js";
import { blockSize } from "./replay.js";
import { fail, hasFailed, isAborted, retry, setState, waitFor } from "./status.js";

/**
 * @typedef {object} Playback
 * @property {number} length
 * @property {number[]} solutions positions to jump to, ascending
 * @property {(position: number, stride: number) => Promise<void>} draw
 */

/** Positions a second. */
const speeds = range(8).flatMap((power) => [10 ** power, 3 * 10 ** power]);
export const topSpeed = Math.max(...speeds);
const usualSeconds = 40; // unless a speed is asked for, a run takes no longer
const framesPerSecond = 30;
const maxTicks = 100; // more solutions than this would blur into one bar

// A control keeps keys such as Space for itself only if the keyboard brought the focus to it.
let focusedByPointer = false;
document.addEventListener("pointerdown", () => (focusedByPointer = true), true);
document.addEventListener("keydown", (event) => (focusedByPointer &&= event.key !== "Tab"), true);

export class Player {
  position = 0;
  speed = 1;
  playing = false;

  /** @type {Playback | undefined} */
  #playback;
  /** @type {(() => void)[]} what was pressed while the run was loading */
  #pressed = [];
  #stride = 1;
  #drawing = false;
  #animation = 0;
  #bar;
  #moved;
  #countsSteps;
  #scrubber;
  #speeds;
  #label;

  /**
   * @param {HTMLElement} bar
   * @param {"step" | "work"} clock what a position counts
   * @param {() => void} moved is told at once of a new position or speed, which may take long to draw
   */
  constructor(bar, clock, moved) {
    this.#bar = bar;
    this.#moved = moved;
    this.#countsSteps = clock === "step";
    this.#scrubber = within(bar, "input", HTMLInputElement);
    this.#speeds = within(bar, "select", HTMLSelectElement);
    this.#label = within(bar, ".position", HTMLElement);
    const moves = {
      start: () => 0,
      previous: () => this.#previousSolution(),
      back: () => this.position - this.#stepSize(),
      forward: () => this.position + this.#stepSize(),
      next: () => this.#nextSolution(),
      end: () => this.#playback?.length,
    };
    for (const [name, target] of Object.entries(moves)) {
      this.#button(name).addEventListener("click", () => this.#press(() => this.#jump(target())));
    }
    this.#button("play").addEventListener("click", () => {
      const wasPlaying = this.playing;
      this.#press(() => (wasPlaying ? this.#jump(this.position) : this.#play()));
      if (!this.#playback) this.#setPlaying(!wasPlaying);
    });
    this.#button("previous").hidden = this.#button("next").hidden = !this.#countsSteps;
    this.#listenToScrubber();
    this.#speeds.addEventListener("change", () => {
      this.speed = Number(this.#speeds.value);
      this.#press(() => (this.playing ? this.#play() : this.#jump(this.position)));
    });
    document.addEventListener("keydown", (event) => this.#shortcut(event));
  }

  /**
   * Starts on a run, once it has loaded. What is pressed, chosen or dragged meanwhile takes effect then.
   * @param {Promise<Playback>} loading
   * @param {number} position
   * @param {number} speed 0 to suit the run's length
   */
  async load(loading, position, speed) {
    this.unload();
    this.speed = speed;
    this.#offerSpeeds(topSpeed);
    this.#label.textContent = t("Loading…");
    const playback = await waitFor(loading).catch((error) => {
      if (!isAborted(error)) this.unload();
      throw error;
    });
    const { length, solutions } = playback;
    this.#playback = playback;
    this.speed ||= speeds.find((s) => s * usualSeconds >= length) ?? topSpeed;
    this.#offerSpeeds(Math.max(length, 10));
    this.#scrubber.max = String(length);
    this.#drawTicks(solutions.length <= maxTicks ? solutions.map((at) => at / Math.max(length, 1)) : []);
    this.#jump(position);
    for (const action of this.#pressed.splice(0)) action();
  }

  unload() {
    this.#playback = undefined;
    this.#pressed = [];
    this.#setPlaying(false);
    this.#label.textContent = "";
    this.#scrubber.valueAsNumber = 0;
    this.#drawTicks([]);
    for (const button of this.#bar.querySelectorAll("button")) setUsable(button, true);
  }

  redraw() {
    if (!hasFailed()) this.#seek(this.position, this.#stride);
  }

  /** @param {string} action */
  #button(action) {
    return within(this.#bar, `[data-action=${action}]`, HTMLButtonElement);
  }

  /** @param {() => void} action */
  #press(action) {
    if (!this.#playback && hasFailed()) retry();
    if (this.#playback) action();
    else this.#pressed.push(action);
  }

  /** @param {number} most */
  #offerSpeeds(most) {
    const offered = [...new Set([...speeds.filter((s) => s <= most), this.speed || 1])].sort((a, b) => a - b);
    this.#speeds.replaceChildren(...offered.map((s) => new Option(this.#speedLabel(s), String(s))));
    this.#speeds.value = String(this.speed);
  }

  /** @param {number} speed */
  #speedLabel(speed) {
    const rounded = new Intl.NumberFormat(document.documentElement.lang, { notation: "compact" }).format(speed);
    if (this.#countsSteps) return t("{0} {1|step|steps}/s", rounded, speed);
    return t("{0} {1|tick|ticks}/s", rounded, speed);
  }

  /** @param {number[]} places from 0 to 1 */
  #drawTicks(places) {
    within(this.#bar, ".scrubber path", SVGElement).setAttribute("d", places.map((x) => `M${x} 0v1`).join(""));
  }

  /** A single tick of work shows nothing, so a race steps by a third of a second. */
  #stepSize() {
    return this.#countsSteps ? 1 : Math.ceil(this.speed / 3);
  }

  #nextSolution() {
    return this.#playback?.solutions.find((at) => at > this.position);
  }

  #previousSolution() {
    return this.#playback?.solutions.findLast((at) => at < this.position);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    cancelAnimationFrame(this.#animation);
    this.playing = playing;
    const button = this.#button("play");
    within(button, "use", SVGElement).setAttribute("href", playing ? "#icon-pause" : "#icon-play");
    button.ariaLabel = playing ? t("Pause") : t("Start playing");
    button.title = `${button.ariaLabel} (K)`;
  }

  /** @param {number | undefined} position */
  #jump(position) {
    if (position === undefined) return;
    this.#setPlaying(false);
    this.#seek(position, 1);
  }

  #play() {
    const playback = this.#playback;
    if (!playback) return;
    this.#setPlaying(true);
    const stride = Math.ceil(this.speed / framesPerSecond);
    if (this.position === playback.length) this.#seek(0, stride);
    let exact = this.position;
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      // The clock waits for the server, and no drawn position is skipped.
      const advance = this.#drawing ? 0 : (this.speed * (now - before)) / 1000;
      exact = Math.min(exact + advance, this.position + 2 * stride - 0.5);
      before = now;
      if (exact >= playback.length) return this.#jump(playback.length);
      const position = exact - (exact % stride);
      if (position > this.position) this.#seek(Math.round(position), stride);
      this.#animation = requestAnimationFrame(tick);
    };
    tick();
  }

  /**
   * While the thumb is dragged, one block of frames covers the whole run, so
   * that the picture keeps up. Letting go fetches the exact position.
   */
  #listenToScrubber() {
    let dragging = false;
    const settle = () => {
      dragging = false;
      // While a run loads, its length is not known, so the thumb gives only a share of it.
      const share = this.#scrubber.valueAsNumber / (Number(this.#scrubber.max) || 1);
      this.#press(() => this.#jump(Math.round(share * (this.#playback?.length ?? 0))));
    };
    this.#scrubber.addEventListener("pointerdown", () => {
      dragging = true;
      this.#setPlaying(false);
    });
    this.#scrubber.addEventListener("input", () => {
      if (!dragging || !this.#playback) return settle();
      this.#seek(this.#scrubber.valueAsNumber, Math.max(1, Math.ceil(this.#playback.length / blockSize)));
    });
    for (const type of ["change", "pointerup", "pointercancel"]) this.#scrubber.addEventListener(type, settle);
  }

  /** @param {KeyboardEvent} event */
  #shortcut(event) {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !this.#bar.checkVisibility()) return;
    if (!(target instanceof HTMLElement) || ownsKey(target, key)) return;
    const shortcut = key === " " ? "k" : key.toLowerCase();
    const buttons = [...this.#bar.querySelectorAll("button")];
    const pressed = buttons.find((button) => button.ariaKeyShortcuts?.toLowerCase() === shortcut);
    if (!pressed) return;
    event.preventDefault();
    if (focusedByPointer) target.blur(); // Firefox acts on a button or a list even if the event is canceled
    pressed.click();
  }

  /**
   * @param {number} position
   * @param {number} stride
   */
  #seek(position, stride) {
    if (!this.#playback) return;
    const { length } = this.#playback;
    this.position = Math.max(0, Math.min(position, length));
    this.#stride = stride;
    this.#scrubber.valueAsNumber = this.position;
    for (const name of ["start", "back"]) setUsable(this.#button(name), this.position > 0);
    for (const name of ["forward", "end"]) setUsable(this.#button(name), this.position < length);
    setUsable(this.#button("previous"), this.#previousSolution() !== undefined);
    setUsable(this.#button("next"), this.#nextSolution() !== undefined);
    this.#moved();
    if (!this.#drawing) void this.#catchUp();
  }

  /** Draws the newest position, one request at a time, until it stops changing. */
  async #catchUp() {
    this.#drawing = true;
    for (let playback = this.#playback; playback; playback = this.#playback) {
      const [position, stride, { length }] = [this.position, this.#stride, playback];
      const shown = position === length ? position : position - (position % stride);
      try {
        await waitFor(playback.draw(shown, stride));
        const label = this.#countsSteps ? t("Step {0} of {1}", shown, length) : t("Work {0} of {1}", shown, length);
        this.#label.textContent = this.#scrubber.ariaValueText = label;
        setState("ready");
      } catch (error) {
        if (playback !== this.#playback) continue;
        this.#setPlaying(false);
        this.#label.textContent = "";
        fail(error);
        break;
      }
      if (playback === this.#playback && position === this.position && stride === this.#stride) break;
    }
    this.#drawing = false;
  }
}

/**
 * Reports whether a key is for the control that has the focus, rather than for the player.
 * @param {HTMLElement} control
 * @param {string} key
 */
function ownsKey(control, key) {
  if (control.matches("[type=number]")) return key.length > 1;
  if (focusedByPointer) return false;
  if (key === " ") return control.matches("button, select, summary, [type=checkbox]");
  // A list has the up and down arrows, and so can spare the other two.
  if (control.matches("select")) return key !== "ArrowLeft" && key !== "ArrowRight";
  return key.length > 1 && control.matches("[type=range], [tabindex]");
}
