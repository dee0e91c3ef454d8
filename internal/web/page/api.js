// The server's routes, and the shapes of what they send. docs/web.md describes them.

import { callEngine, isStatic } from "./engine.js";
import { languageQuery, setServerTexts, t } from "./language.js";
import { Failure, Stopped } from "./status.js";

/**
 * @typedef {[row: number, col: number]} Square
 *
 * @typedef {{language: string, source: string, lines: Record<string, number>}} Listing
 * @typedef {{name: string, summary: string, max_n: number, source: string, listings?: Listing[]}} Algorithm
 * @typedef {{
 *   algorithms: Algorithm[], local_searches: Algorithm[], browse_max_n: number, play_max_n: number,
 *   formats: [name: string, title: string][], chinese: Record<string, string>,
 * }} Setup
 *
 * @typedef {{steps: number, work: number, tries: number, solution_steps: number[], last_solution: Square[]}} Outline
 * @typedef {{
 *   attacked?: string[], remaining?: string[], cols?: string, diag?: string, anti?: string, free?: string,
 * }} State
 * @typedef {{first: number, at: number, branches: number[]}} Level
 * @typedef {{queen: Square, target: Square, along: string}} Attack
 * @typedef {{along: "row" | "column", index: number, squares: number}} Line
 * @typedef {{
 *   step: number, kind: "start" | "try" | "board" | "place" | "undo" | "solution", line: number, queens: Square[],
 *   square?: Square, safe?: boolean, attack?: Attack, state?: State, tree?: Level[], choice?: Line, dead_end?: Line,
 *   tries: string, placements: string, solutions: string, work: string,
 * }} Frame
 *
 * @typedef {{pairs: number[], start_steps: number[], solved: boolean, cut: boolean}} ScoreHistory
 * @typedef {{parents: number[][], cut: number, mutated: number}} Breeding
 * @typedef {{
 *   step: number, kind: "start" | "move" | "reject" | "generation" | "stuck" | "solution", line: number,
 *   queens: Square[], from?: Square, to?: Square, pairs: number, change?: number, attacks?: Attack[],
 *   scores?: number[][], temperature?: number, chance?: number, breeding?: Breeding, steps: string, starts: string,
 * }} LocalFrame
 *
 * @typedef {{
 *   algorithm: string, status: "done" | "timeout" | "too-large", max_n: number,
 *   solutions?: string, tries?: string, tried?: string, work?: string, seconds?: number, speedup?: number,
 * }} ComparisonRow
 * @typedef {{timeout_seconds: number, baseline?: string, algorithms: ComparisonRow[], bars: number[]}} Comparison
 *
 * @typedef {{number: number, class: number, cols: number[]}} Solution
 * @typedef {{total: number, class_sizes: {size: number, count: number}[], pages: number, groups: Solution[][]}} Gallery
 *
 * @typedef {{
 *   n: number, queens: Square[], blocks: Square[], excluded_diags: number[], excluded_antis: number[],
 * }} Position
 * @typedef {{
 *   solved: boolean, problems: string[], attacks: [Square, Square][], offenders: Square[], attacked: Square[],
 * }} Verdict
 * @typedef {{total: number, counts: number[][]}} Heat
 * @typedef {{possible: boolean, rest: Square[], remove?: Square}} Completion
 * @typedef {{
 *   position: Position | null, number: number, line: number, fault?: string, attacks?: [Square, Square][],
 * }} Sample
 * @typedef {{
 *   n: number, valid: boolean, right: string, invalid: string, repeated?: string, missing?: string,
 *   total?: string, stated?: string, skipped: string, patterns?: string[],
 * }} GradedSize
 * @typedef {{
 *   task: "all" | "some" | "count", valid: boolean, uses_open_n: boolean, sizes: GradedSize[],
 *   explanation: string, lessons: Record<string, string>, samples: Partial<Record<string, Sample[]>>,
 * }} Grading
 * @typedef {{position: Position, grading?: Grading}} Reading
 *
 * @typedef {Record<string, string | number | boolean>} Query
 * @typedef {{query?: Query, body?: string | object, signal?: AbortSignal}} RequestOptions
 */

/** What a level says of a branch, other than the number of solutions below it. */
export const branch = { untried: -2, refuted: -1 };

/** @type {Setup} what there is to choose from. It is loaded before any view opens. */
export let setup;

export async function loadSetup() {
  setup = await request("setup");
  setServerTexts(setup.chinese);
}

/**
 * Commas are left as they are, so that a link is easy to read.
 * @param {Query} query
 */
export function queryString(query) {
  const pairs = Object.entries(query).map(([name, value]) => [name, String(value)]);
  return String(new URLSearchParams(pairs)).replaceAll("%2C", ",");
}

/** @type {Set<AbortController>} */
const inProgress = new Set();

/** Abandons every request in progress. */
export function stopRequests() {
  for (const controller of inProgress) controller.abort(new Stopped(t("Stopped.")));
}

/**
 * Calls a route that answers in JSON.
 * @template Reply
 * @param {string} route
 * @param {RequestOptions} options
 * @returns {Promise<Reply>}
 */
export async function request(route, options = {}) {
  return JSON.parse(await requestText(route, options));
}

/**
 * Calls a route, with POST if there is a body. It throws a Failure if there is no
 * answer, and an Error with the server's message if the input is refused.
 * @param {string} route
 * @param {RequestOptions} options
 */
export async function requestText(route, { query = {}, body, signal: callerSignal }) {
  const controller = new AbortController();
  const signal = AbortSignal.any(callerSignal ? [callerSignal, controller.signal] : [controller.signal]);
  const method = body === undefined ? "GET" : "POST";
  const sent = { method, body: typeof body === "object" ? JSON.stringify(body) : body, signal };
  let status, text, refusal;
  inProgress.add(controller);
  try {
    const url = `api/${route}?${queryString({ ...query, ...languageQuery() })}`;
    const response = await (isStatic ? callEngine : fetch)(url, sent);
    [status, text] = [response.status, await response.text()];
    refusal = response.ok ? "" : JSON.parse(text).error;
  } catch (cause) {
    signal.throwIfAborted();
    const message = isStatic
      ? t("The solver could not be loaded or has stopped. Check your connection.")
      : t("The server does not answer. Is nqueens web still running?");
    throw new Failure(message, { cause });
  } finally {
    inProgress.delete(controller);
  }
  signal.throwIfAborted();
  if (refusal) throw status >= 500 ? new Failure(refusal) : new Error(refusal);
  return text;
}

/** Hands out signals, each of which aborts the one before, so that the server drops stale work. */
export class Latest {
  #controller = new AbortController();

  next() {
    this.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  abort() {
    this.#controller.abort();
  }
}
