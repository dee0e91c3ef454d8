// The playback bar of Learn and Race. It owns a position from 0 to the end of
// a run, and asks the view to draw it.

import { isAborted, showAlert } from "./alert.js";
import { digits, html, range, setUsable, svg } from "./dom.js";
import { blockSize } from "./replay.js";

/**
 * @typedef {object} Playback
 * @property {number} length
 * @property {number[]} solutions positions to jump to, ascending
 * @property {(position: number, stride: number) => Promise<void>} draw
 */

/** Positions a second. */
export const speeds = range(8).flatMap((power) => [10 ** power, 3 * 10 ** power]);
export const topSpeed = Math.max(...speeds);
const framesPerSecond = 30;
const maxTicks = 100; // more solutions than this would blur into one bar
const compact = new Intl.NumberFormat("en-US", { notation: "compact" });

export class Player {
  position = 0;
  speed = 1;
  playing = false;

  /** @type {Playback | undefined} */
  #playback;
  #stride = 1;
  #drawing = false;
  #animation = 0;
  #unit;
  #playIcon = svg("use", { href: "#icon-play" });
  #scrubber = html("input", { type: "range", min: 0 });
  #ticks = svg("path");
  #speeds = html("select", { "aria-label": "Speed" });
  #label = html("span", { class: "position" });
  #buttons;

  /**
   * @param {HTMLElement} bar
   * @param {"Step" | "Work"} unit what a position counts
   */
  constructor(bar, unit) {
    this.#unit = unit;
    const icon = (/** @type {string} */ name) => svg("use", { href: `#icon-${name}` });
    this.#buttons = {
      start: button("Start", "Home", icon("end"), () => this.#jump(0), true),
      previous: button("Previous solution", "P", icon("solution"), () => this.#jump(this.#previousSolution()), true),
      back: button("Step back", "ArrowLeft", icon("step"), () => this.#jump(this.position - this.#stepSize()), true),
      play: button("Play", "K", this.#playIcon, () => (this.playing ? this.#jump(this.position) : this.#play())),
      forward: button("Step forward", "ArrowRight", icon("step"), () => this.#jump(this.position + this.#stepSize())),
      next: button("Next solution", "N", icon("solution"), () => this.#jump(this.#nextSolution())),
      end: button("End", "End", icon("end"), () => this.#jump(this.#playback?.length)),
    };
    this.#buttons.play.className = "primary";
    for (const [name, element] of Object.entries(this.#buttons)) element.dataset.action = name;
    this.#scrubber.ariaLabel = unit;
    bar.append(
      html("div", { class: "buttons" }, ...Object.values(this.#buttons)),
      this.#speeds,
      html("div", { class: "scrubber" }, svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" }, this.#ticks), this.#scrubber),
      this.#label,
    );
    this.#listenToScrubber();
    this.#speeds.addEventListener("change", () => {
      this.speed = Number(this.#speeds.value);
      if (this.playing) this.#play();
      else this.#jump(this.position);
    });
    document.addEventListener("keydown", (event) => this.#shortcut(event));
  }

  /**
   * @param {Playback} playback
   * @param {number} position
   * @param {number} speed
   */
  load(playback, position, speed) {
    this.unload();
    this.#playback = playback;
    this.speed = speed;
    const offered = [...new Set([...speeds.filter((s) => s <= Math.max(playback.length, 10)), speed])].sort((a, b) => a - b);
    const label = (/** @type {number} */ s) => `${compact.format(s)} ${this.#unit === "Step" ? "step" : "tick"}${s === 1 ? "" : "s"}/s`;
    this.#speeds.replaceChildren(...offered.map((s) => new Option(label(s), String(s), false, s === speed)));
    this.#scrubber.max = String(playback.length);
    const ticks = playback.solutions.length <= maxTicks ? playback.solutions : [];
    this.#ticks.setAttribute("d", ticks.map((at) => `M${at / playback.length} 0v1`).join(""));
    this.#buttons.previous.hidden = this.#buttons.next.hidden = this.#unit === "Work";
    this.#jump(position);
  }

  unload() {
    this.#playback = undefined;
    this.#setPlaying(false);
  }

  redraw() {
    this.#seek(this.position, this.#stride);
  }

  /** A single tick of work shows nothing, so a race steps by a third of a second. */
  #stepSize() {
    return this.#unit === "Step" ? 1 : Math.ceil(this.speed / 3);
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
    this.#playIcon.setAttribute("href", playing ? "#icon-pause" : "#icon-play");
    this.#buttons.play.ariaLabel = playing ? "Pause" : "Play";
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
      if (!this.#drawing) exact = Math.min(exact + (this.speed * (now - before)) / 1000, this.position + 2 * stride - 0.5);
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
      this.#jump(this.#scrubber.valueAsNumber);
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
    if (!this.#playback || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    const ownsKey = key === " " ? "button, select, [type=checkbox]" : key.length > 1 ? "input, select, [tabindex]" : "select";
    if (target.matches(ownsKey)) return;
    const shortcut = key === " " ? "k" : key.toLowerCase();
    const pressed = Object.values(this.#buttons).find((b) => b.ariaKeyShortcuts?.toLowerCase() === shortcut);
    if (!pressed) return;
    event.preventDefault();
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
    const { start, previous, back, forward, next, end } = this.#buttons;
    for (const b of [start, back]) setUsable(b, this.position > 0);
    for (const b of [forward, end]) setUsable(b, this.position < length);
    setUsable(previous, this.#previousSolution() !== undefined);
    setUsable(next, this.#nextSolution() !== undefined);
    if (!this.#drawing) void this.#catchUp();
  }

  /** Draws the newest position, one request at a time, until it stops changing. */
  async #catchUp() {
    this.#drawing = true;
    for (let playback = this.#playback; playback; playback = this.#playback) {
      const [position, stride] = [this.position, this.#stride];
      const shown = position === playback.length ? position : position - (position % stride);
      try {
        await playback.draw(shown, stride);
        this.#label.textContent = this.#scrubber.ariaValueText = `${this.#unit} ${digits(shown)} of ${digits(playback.length)}`;
      } catch (error) {
        if (!isAborted(error)) this.#setPlaying(false);
        showAlert(error);
      }
      if (playback === this.#playback && position === this.position && stride === this.#stride) break;
    }
    this.#drawing = false;
  }
}

/**
 * @param {string} label
 * @param {string} key
 * @param {SVGUseElement} icon
 * @param {() => void} action
 */
function button(label, key, icon, action, backward = false) {
  const title = `${label} (${key.replace("Arrow", "")})`;
  const picture = svg("svg", { class: backward ? "icon flipped" : "icon", "aria-hidden": "true" }, icon);
  const element = html("button", { type: "button", title, "aria-label": label, "aria-keyshortcuts": key }, picture);
  element.addEventListener("click", action);
  return element;
}
