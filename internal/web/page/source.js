// An algorithm's Go source, with the current line marked.

import { html } from "./dom.js";

// Splitting at this leaves the tokens to color at the odd places.
const token = /(\/\/.*|\b(?:package|import|type|struct|var|func|for|range|if|else|return|true|false)\b)/;

/**
 * @param {HTMLElement} list
 * @param {string} source
 */
export function showSource(list, source) {
  const lines = source.trimEnd().split(/\r?\n/);
  list.replaceChildren(...lines.map((line) => html("li", {}, html("code", {}, ...line.split(token).map(colored)))));
  // The search itself is the first function. Show all of it, and what fits of the text above.
  const start = lines.findIndex((line) => line.startsWith("func "));
  const [first, last] = [list.children[start], list.children[lines.indexOf("}", start)]];
  if (first instanceof HTMLElement && last instanceof HTMLElement) {
    list.scrollTop = Math.min(first.offsetTop, last.offsetTop + last.offsetHeight - list.clientHeight);
  }
}

/**
 * @param {string} text
 * @param {number} place
 */
function colored(text, place) {
  return place % 2 === 0 ? text : html("span", { class: text.startsWith("//") ? "comment" : "keyword" }, text);
}

/**
 * @param {HTMLElement} list
 * @param {number} number from 1; 0 marks none
 */
export function markLine(list, number) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const line = list.children[number - 1];
  if (!(line instanceof HTMLElement)) return;
  line.ariaCurrent = "step";
  // Only the list scrolls, and as little as it can; scrollIntoView would move the page too.
  const [lowest, highest] = [line.offsetTop + 2 * line.offsetHeight - list.clientHeight, line.offsetTop - line.offsetHeight];
  list.scrollTop = Math.max(lowest, Math.min(list.scrollTop, highest));
}
