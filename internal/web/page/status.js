// Says whether the view on screen is loading, ready or failed. The style sheet dims a view's results while
// it loads and hides them when it has failed, so that nothing stale looks true.

import { byId } from "./dom.js";

const main = byId("main", HTMLElement);
const bar = byId("alert", HTMLElement);
const text = byId("alert-text", HTMLElement);
const retryButton = byId("alert-retry", HTMLButtonElement);
const closeButton = byId("alert-close", HTMLButtonElement);
// An open dialog makes the rest of the page inert, so it has a Stop button of its own.
const stops = [byId("busy", HTMLElement), byId("paste-stop", HTMLElement)];
let waits = 0;
closeButton.addEventListener("click", clearAlert);

/** A request got no answer, though it may get one if it is sent again. Any other error is a mistake in the input. */
export class Failure extends Error {}

/** The user stopped the work, which is no fault. */
export class Stopped extends Failure {}

/**
 * Reports whether a request failed only because a newer one replaced it.
 * @param {unknown} error
 */
export function isAborted(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {"loading" | "ready"} state */
export function setState(state) {
  if (hasFailed()) clearAlert();
  main.dataset.state = state;
}

export function hasFailed() {
  return main.dataset.state === "failed";
}

/**
 * Hides the view's results and offers to load them again.
 * @param {unknown} error
 */
export function fail(error) {
  if (isAborted(error)) return;
  main.dataset.state = "failed";
  showAlert(messageOf(error));
  bar.classList.toggle("stopped", error instanceof Stopped);
}

export function retry() {
  retryButton.click();
}

/** @param {string} message */
export function showAlert(message) {
  bar.hidden = false;
  bar.classList.remove("stopped");
  text.textContent = message;
  retryButton.hidden = !hasFailed();
  closeButton.hidden = hasFailed();
}

export function clearAlert() {
  bar.hidden = true;
  text.textContent = "";
}

export function isWaiting() {
  return waits > 0;
}

/**
 * Shows a spinner and a Stop button while the user waits for some work.
 * @template T
 * @param {Promise<T>} work
 */
export async function waitFor(work) {
  waits++;
  for (const stop of stops) stop.hidden = false;
  try {
    return await work;
  } finally {
    waits--;
    for (const stop of stops) stop.hidden = waits === 0;
  }
}
