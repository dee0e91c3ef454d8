// A run of an algorithm that can be read at any position. The server replays
// the run and sends a block of frames; only the last few blocks are kept.

import { request } from "./api.js";

/** @import { Frame, LocalFrame, Outline, Query, ScoreHistory } from "./api.js" */

/** Frames in a block; the server sends no more at once. */
export const blockSize = 256;
const blocksKept = 8;

/**
 * Loads the run of an algorithm that finds every solution.
 * @param {Query} run
 * @param {"step" | "work"} clock what a position counts
 * @param {AbortSignal} signal ends every request of the replay
 * @returns {Promise<{outline: Outline, replay: Replay<Frame>}>}
 */
export async function loadRun(run, clock, signal) {
  /** @type {Outline} */
  const outline = await request("outline", { query: run, signal });
  // Several steps may share the last tick of work, so the last frame is asked for by its step.
  const last = { ...run, from: outline.steps };
  const length = clock === "step" ? outline.steps : outline.work;
  return { outline, replay: new Replay("frames", { ...run, clock }, length, last, signal) };
}

/**
 * Loads the run of a local search. Position 0 is its first board.
 * @param {Query} run
 * @param {AbortSignal} signal
 * @returns {Promise<{history: ScoreHistory, replay: Replay<LocalFrame>}>}
 */
export async function loadLocalRun(run, signal) {
  /** @type {ScoreHistory} */
  const history = await request("local/history", { query: run, signal });
  const length = history.pairs.length - 1;
  return { history, replay: new Replay("local/frames", run, length, { ...run, from: length }, signal) };
}

/** @template F a frame */
export class Replay {
  /** @type {Map<string, Promise<F[]>>} in order of last use */
  #blocks = new Map();
  #route;
  #run;
  #last;
  #signal;

  /**
   * @param {string} route
   * @param {Query} run
   * @param {number} length the last position
   * @param {Query} last the query for the frame at that position
   * @param {AbortSignal} signal
   */
  constructor(route, run, length, last, signal) {
    this.#route = route;
    this.#run = run;
    this.#last = last;
    this.#signal = signal;
    this.length = length;
  }

  /**
   * @param {number} position a multiple of stride, or the end
   * @param {number} stride the distance to the next position that is likely to be wanted
   */
  async frame(position, stride) {
    if (position >= this.length) return (await this.#block(this.#last))[0];
    const index = Math.floor(position / stride);
    const from = (index - (index % blockSize)) * stride;
    const query = { ...this.#run, from, stride, count: blockSize };
    const frames = await this.#block(query);
    const next = from + blockSize * stride;
    // Fetching ahead may fail silently: a block that is needed is asked for again.
    if (index % blockSize > blockSize / 4 && next < this.length) this.#block({ ...query, from: next }).catch(() => {});
    return frames[index % blockSize];
  }

  /** @param {Query} query */
  #block(query) {
    const key = JSON.stringify(query);
    const block = this.#blocks.get(key) ?? request(this.#route, { query, signal: this.#signal });
    block.catch(() => this.#blocks.delete(key));
    this.#blocks.delete(key);
    this.#blocks.set(key, block);
    for (const old of [...this.#blocks.keys()].slice(0, -blocksKept)) this.#blocks.delete(old);
    return block;
  }
}
