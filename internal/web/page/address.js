// The page's state lives after the # of its address: #learn?algorithm=shift&n=8&step=40.

import { queryString } from "./api.js";
import { byId } from "./dom.js";

// Browsers refuse a page that rewrites its address on every frame.
const writeInterval = 350;
let throttled = false;
let waiting = "";
let written = "";

export function readAddress() {
  waiting = "";
  written = location.hash;
  const [view, ...query] = location.hash.slice(1).split("?");
  return { view: view || "learn", params: new URLSearchParams(query.join("?")) };
}

/**
 * Records a view's state in the address, and in its tab for coming back.
 * @param {string} view
 * @param {Record<string, string | number | boolean>} state empty and false values are left out
 */
export function writeAddress(view, state) {
  const pairs = Object.entries(state).filter(([, value]) => value !== "" && value !== false);
  const address = `#${view}?${queryString(Object.fromEntries(pairs))}`;
  const tab = byId(`${view}-link`, HTMLAnchorElement);
  tab.href = address;
  if (tab.ariaCurrent) waiting = address;
  if (!throttled) flush();
}

function flush() {
  // A link that was just followed changes the address before its event arrives.
  throttled = waiting !== "" && location.hash === written;
  if (!throttled) return;
  history.replaceState(null, "", waiting);
  written = location.hash;
  waiting = "";
  setTimeout(flush, writeInterval);
}

/**
 * Reads a whole number from the address.
 * @param {URLSearchParams} params
 * @param {string} name
 * @param {number} fallback
 * @param {number} least
 * @param {number} most
 */
export function numberIn(params, name, fallback, least, most) {
  const text = params.get(name);
  if (text === null) return fallback;
  if (!/^\d+$/.test(text) || Number(text) < least || Number(text) > most) {
    throw new Error(`${name} must be a whole number from ${least} to ${most}, not "${text}"`);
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
