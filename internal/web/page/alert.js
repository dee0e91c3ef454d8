// The bar that tells what went wrong.

import { byId } from "./dom.js";

const bar = byId("alert", HTMLElement);
const text = byId("alert-text", HTMLElement);
byId("alert-close", HTMLButtonElement).addEventListener("click", clearAlert);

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

/** @param {unknown} error */
export function showAlert(error) {
  if (isAborted(error)) return;
  bar.hidden = false;
  text.textContent = messageOf(error);
}

export function clearAlert() {
  bar.hidden = true;
  text.textContent = "";
}
