// A run of an algorithm that can be read at any position. The server replays
// the run and sends a block of frames; only the last few blocks are kept.

import { request } from "./api.js";

/** @import { Frame, Outline } from "./api.js" */

/** Frames in a block; the server sends no more at once. */
export const blockSize = 256;
const blocksKept = 8;

/** @typedef {{algorithm: string, n: number}} Run */

export class Replay {
  /** @type {Map<string, Promise<Frame[]>>} in order of last use */
  #blocks = new Map();
  #run;
  #clock;
  #signal;

  /**
   * @param {Run} run
   * @param {"step" | "work"} clock what a position counts
   * @param {AbortSignal} signal ends every request of the replay
   */
  static async load(run, clock, signal) {
    return new Replay(run, clock, signal, await request("outline", { query: run, signal }));
  }

  /**
   * @param {Run} run
   * @param {"step" | "work"} clock
   * @param {AbortSignal} signal
   * @param {Outline} outline
   */
  constructor(run, clock, signal, outline) {
    this.#run = run;
    this.#clock = clock;
    this.#signal = signal;
    this.outline = outline;
    this.length = clock === "step" ? outline.steps : outline.work;
  }

  /**
   * @param {number} position a multiple of stride, or the end
   * @param {number} stride the distance to the next position that is likely to be wanted
   * @returns {Promise<Frame>}
   */
  async frame(position, stride) {
    if (position >= this.length) return this.#lastFrame();
    const index = Math.floor(position / stride);
    const from = (index - (index % blockSize)) * stride;
    const frames = await this.#block(from, stride);
    const next = from + blockSize * stride;
    // Fetching ahead may fail silently: a block that is needed is asked for again.
    if (index % blockSize > blockSize / 4 && next < this.length) this.#block(next, stride).catch(() => {});
    return frames[index % blockSize];
  }

  /** Several steps may share the last tick of work, so this counts in steps. */
  async #lastFrame() {
    const [frame] = await this.#block(this.outline.steps, 1, "step");
    return frame;
  }

  /**
   * @param {number} from
   * @param {number} stride
   */
  #block(from, stride, clock = this.#clock) {
    const key = `${clock}/${from}/${stride}`;
    const query = { ...this.#run, clock, from, stride, count: blockSize };
    const block = this.#blocks.get(key) ?? request("frames", { query, signal: this.#signal });
    block.catch(() => this.#blocks.delete(key));
    this.#blocks.delete(key);
    this.#blocks.set(key, block);
    for (const old of [...this.#blocks.keys()].slice(0, -blocksKept)) this.#blocks.delete(old);
    return block;
  }
}
