// The page's state lives after the # of its address: #learn?algorithm=shift&n=8&step=40.

import { queryString } from "./api.js";
import { byId } from "./dom.js";
import { t } from "./language.js";

/** @import { Query } from "./api.js" */

// Browsers refuse a page that rewrites its address on every frame. So a burst of
// writes goes through at once, and after that one in each interval.
const writeInterval = 350;
const burst = 10;
let allowanceUsedUntil = 0;
let timer = 0;
let waiting = "";
let written = "";

// A write that is still waiting belongs to the history entry that a click or a reload may be about to leave.
document.addEventListener("click", (event) => event.target instanceof HTMLAnchorElement && flush(), true);
window.addEventListener("beforeunload", flush);

export function readAddress() {
  flush();
  written = location.hash;
  const [view, ...query] = location.hash.slice(1).toLowerCase().split("?");
  return { view: view || "learn", params: new URLSearchParams(query.join("?")) };
}

/**
 * Records a view's state in the current history entry, and in the view's tab for coming back.
 * @param {string} view
 * @param {Query} state
 */
export function writeAddress(view, state) {
  const tab = byId(`${view}-link`, HTMLAnchorElement);
  const address = addressOf(view, state);
  tab.href = address;
  if (!tab.ariaCurrent) return;
  waiting = address;
  clearTimeout(timer);
  const delay = allowanceUsedUntil - burst * writeInterval - performance.now();
  if (delay > 0) timer = setTimeout(flush, delay);
  else flush();
}

/**
 * Records a view's state in a new history entry, so that Back returns to the state before it.
 * @param {string} view
 * @param {Query} state
 */
export function pushAddress(view, state) {
  flush();
  const address = addressOf(view, state);
  if (address !== location.hash) history.pushState(null, "", address);
  written = location.hash;
  writeAddress(view, state);
}

/**
 * Opens a view in a new state, as following a link to it would.
 * @param {string} view
 * @param {Query} state
 */
export function navigate(view, state) {
  pushAddress(view, state);
  window.dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * @param {string} view
 * @param {Query} state empty and false values are left out
 */
function addressOf(view, state) {
  const pairs = Object.entries(state).filter(([, value]) => value !== "" && value !== false);
  return `#${view}?${queryString(Object.fromEntries(pairs))}`;
}

function flush() {
  // A link that was just followed changes the address before its event arrives, and must not be overwritten.
  if (waiting !== "" && waiting !== written && location.hash === written) {
    history.replaceState(null, "", waiting);
    written = location.hash;
    allowanceUsedUntil = Math.max(allowanceUsedUntil, performance.now()) + writeInterval;
  }
  waiting = "";
}

/**
 * Reads a whole number from the address.
 * @param {URLSearchParams} params
 * @param {string} name
 * @param {number} fallback
 * @param {number} least
 * @param {number} most
 */
export function numberIn(params, name, fallback, least = 0, most = Number.MAX_SAFE_INTEGER) {
  const text = params.get(name);
  return text === null ? fallback : wholeNumber(text, name, least, most);
}

/**
 * @param {string} text
 * @param {string} name of the parameter that holds it
 * @param {number} least
 * @param {number} most
 */
export function wholeNumber(text, name, least, most) {
  if (!/^-?\d+$/.test(text) || Number(text) < least || Number(text) > most) {
    throw new Error(t("{0} must be a whole number from {1} to {2}, not “{3}”", name, least, most, text));
  }
  return Number(text);
}

/**
 * Reads a list with commas from the address.
 * @param {URLSearchParams} params
 * @param {string} name
 */
export function listIn(params, name) {
  return [...new Set(params.get(name)?.split(","))].filter((item) => item !== "");
}
