// The server's routes, and the shapes of what they send. docs/web.md describes them.

/**
 * @typedef {[row: number, col: number]} Square
 *
 * @typedef {{name: string, summary: string, max_n: number, source: string}} Algorithm
 * @typedef {{algorithms: Algorithm[], browse_max_n: number, play_max_n: number}} Setup
 *
 * @typedef {{steps: number, work: number, solution_steps: number[], last_solution: Square[]}} Outline
 * @typedef {{attacked?: string[], cols?: string, diag?: string, anti?: string, free?: string}} State
 * @typedef {{first: number, at: number, branches: number[]}} Level
 * @typedef {{
 *   step: number, kind: "start" | "try" | "board" | "place" | "undo" | "solution", text: string, line: number,
 *   square?: Square, safe?: boolean, attack?: {queen: Square, target: Square}, queens: Square[], state?: State,
 *   tree?: Level[], tries: string, placements: string, solutions: string, work: string,
 * }} Frame
 *
 * @typedef {{
 *   algorithm: string, status: "done" | "timeout" | "too-large", max_n: number,
 *   solutions?: string, tries?: string, tried?: string, work?: string, seconds?: number, speedup?: number,
 * }} ComparisonRow
 * @typedef {{n: number, timeout_seconds: number, baseline?: string, algorithms: ComparisonRow[], bars: number[]}} Comparison
 *
 * @typedef {{number: number, class: number, cols: number[]}} Solution
 * @typedef {{total: number, class_sizes: {size: number, count: number}[], pages: number, groups: Solution[][]}} Gallery
 *
 * @typedef {{n: number, queens: Square[], blocks: Square[], excluded_diags: number[], excluded_antis: number[]}} Position
 * @typedef {{solved: boolean, problems: string[], attacks: [Square, Square][], offenders: Square[], attacked: Square[]}} Verdict
 * @typedef {{total: number, counts: number[][]}} Heat
 * @typedef {{possible: boolean, rest: Square[], remove?: Square}} Completion
 * @typedef {{position: Position, boards: number}} Reading
 *
 * @typedef {Record<string, string | number | boolean>} Query
 */

/** What a level says of a branch, other than the number of solutions below it. */
export const branch = { untried: -2, refuted: -1 };

/**
 * @param {string} route
 * @param {Query} query
 */
export function routeURL(route, query) {
  return `api/${route}?${queryString(query)}`;
}

/**
 * Commas are left as they are, for the eye.
 * @param {Query} query
 */
export function queryString(query) {
  const pairs = Object.entries(query).map(([name, value]) => [name, String(value)]);
  return String(new URLSearchParams(pairs)).replaceAll("%2C", ",");
}

/**
 * Calls a route, with POST if there is a body. A refusal throws the server's message.
 * @template Reply
 * @param {string} route
 * @param {{query?: Query, body?: string | object, signal?: AbortSignal}} options
 * @returns {Promise<Reply>}
 */
export async function request(route, { query = {}, body, signal } = {}) {
  const sent = body === undefined ? {} : { method: "POST", body: typeof body === "string" ? body : JSON.stringify(body) };
  let response, reply;
  try {
    response = await fetch(routeURL(route, query), { ...sent, signal });
    reply = await response.json();
  } catch (cause) {
    signal?.throwIfAborted();
    throw new Error("The server does not answer. Is nqueens web still running?", { cause });
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new Error(reply.error);
  return reply;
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
