// The static site has no server. It runs the same Go handlers as WebAssembly, in a pool of workers.

import { byId } from "./dom.js";

/**
 * @typedef {{url: string, method: string, body: string}} Call
 * @typedef {{status: number, text: string}} Answer
 * @typedef {object} Job
 * @property {Call} call
 * @property {(answer: Answer) => void} resolve
 * @property {(reason: unknown) => void} reject
 */

/** Only the static site's index.html has this tag, which gives the size of engine.bin in bytes. */
const engineBytes = Number(document.querySelector("meta[name=engine-bytes]")?.getAttribute("content"));
export const isStatic = engineBytes > 0;

// Two workers at least, so that a long search does not hold up the verdict on a move.
const maxWorkers = Math.max(2, Math.min(navigator.hardwareConcurrency, 4));

// A busy worker can be stopped only by ending it. Most work finishes within
// this many milliseconds, which is cheaper than starting another worker.
const abortGrace = 250;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {WebAssembly.Module} what it resolved to, which each worker runs */
let program;
/** @type {Set<Job>} those that no worker has taken, oldest first */
const queue = new Set();
/** @type {Map<Worker, Job | "starting" | "idle">} */
const workers = new Map();

/**
 * Does what fetch would do if there were a server.
 * @param {string} url
 * @param {{method: string, body?: string, signal: AbortSignal}} options
 */
export async function callEngine(url, { method, body = "", signal }) {
  compiled ??= download();
  program = await compiled.catch((error) => {
    compiled = undefined; // the next call downloads it again
    throw error;
  });
  signal.throwIfAborted();
  /** @type {Answer} */
  const { status, text } = await new Promise((resolve, reject) => {
    const job = { call: { url, method, body }, resolve, reject };
    signal.addEventListener("abort", () => abandon(job));
    queue.add(job);
    dispatch();
  });
  return new Response(text, { status });
}

/** The file is gzipped under a neutral name, so that it is small on any server and no server unpacks it. */
async function download() {
  const [panel, progress] = [byId("download", HTMLElement), byId("download-progress", HTMLProgressElement)];
  [panel.hidden, progress.max, progress.value] = [false, engineBytes, 0];
  try {
    const response = await fetch("engine.bin");
    if (!response.ok) throw new Error(`engine.bin: status ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, controller) {
        progress.value += chunk.length;
        controller.enqueue(chunk);
      },
    });
    const unpacked = response.body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  } finally {
    panel.hidden = true;
  }
}

/** Gives waiting jobs to idle workers, and starts another worker if some are left. */
function dispatch() {
  for (const [worker, state] of workers) {
    const [job] = queue;
    if (!job || state !== "idle") continue;
    queue.delete(job);
    workers.set(worker, job);
    worker.postMessage(job.call);
  }
  if (queue.size > 0 && workers.size < maxWorkers && ![...workers.values()].includes("starting")) startWorker();
}

function startWorker() {
  const worker = new Worker("worker.js", { type: "module" });
  workers.set(worker, "starting");
  worker.postMessage(program);
  // A worker's first message says that it is ready, and each later one answers a call.
  worker.addEventListener("message", ({ data }) => {
    const job = workers.get(worker);
    if (!job) return;
    if (typeof job === "object") job.resolve(data);
    workers.set(worker, "idle");
    dispatch();
  });
  worker.addEventListener("error", (event) => {
    const job = workers.get(worker);
    if (typeof job === "object") {
      job.reject(event);
      endWorker(worker);
      return;
    }
    // The worker could not start, perhaps because the network is gone. The others can still do the waiting jobs.
    worker.terminate();
    workers.delete(worker);
    if (workers.size > 0) return;
    for (const lost of queue) lost.reject(event);
    queue.clear();
  });
}

/** @param {Worker} worker */
function endWorker(worker) {
  worker.terminate();
  workers.delete(worker);
  dispatch();
}

/** @param {Job} job */
function abandon(job) {
  queue.delete(job);
  job.reject(new Error("the call was abandoned"));
  setTimeout(() => {
    for (const [worker, state] of workers) {
      if (state === job) endWorker(worker);
    }
  }, abortGrace);
}
