// An algorithm's code in the chosen language, with the current line marked.

import { byId, html } from "./dom.js";
import { fromServer, listed, t } from "./language.js";
import { remember, remembered } from "./storage.js";

/** @import { Algorithm, Listing } from "./api.js" */

const list = byId("learn-source", HTMLElement);
const choice = byId("learn-language", HTMLSelectElement);
const copyButton = byId("learn-copy", HTMLButtonElement);
const languages = [...choice.options].map((option) => option.value);

/** The choice that shows the Go file whose steps are on the board. Every algorithm has it. */
const traced = "traced";

const keywords = `and auto bool boolean break char class const continue def else false False for from func if import in
  int new not or package private public range return struct true True type using var void while`.split(/\s+/);

// Splitting at this leaves the tokens to color at the odd places.
const token = new RegExp(`(//.*|# .*|\\b(?:${keywords.join("|")})\\b)`);

export class SourcePanel {
  /** The user's choice, which is kept even while an algorithm that lacks it is shown. */
  language = "java";
  /** @type {Algorithm | undefined} */
  #algorithm;
  /** @type {Listing | undefined} */
  #listing;
  #text = "";

  /** @param {() => void} changed */
  constructor(changed) {
    choice.addEventListener("change", () => {
      remember("code-language", choice.value);
      if (this.#algorithm) this.open(this.#algorithm, choice.value);
      changed();
    });
    copyButton.addEventListener("click", async () => {
      copyButton.textContent = (await copy(this.#text)) ? t("Copied") : t("Not copied");
      setTimeout(() => (copyButton.textContent = t("Copy")), 2000);
    });
  }

  /**
   * @param {Algorithm} algorithm
   * @param {string | null} language
   */
  open(algorithm, language) {
    if (language !== null && !languages.includes(language)) {
      throw new Error(t("there is no language “{0}”, only {1}", language, listed(languages)));
    }
    this.language = language ?? languages.find((known) => known === remembered("code-language")) ?? languages[0];
    this.#algorithm = algorithm;
    const listingIn = (/** @type {string} */ name) => algorithm.listings?.find((one) => one.language === name);
    this.#listing = listingIn(this.language);
    for (const option of choice.options) option.disabled = option.value !== traced && !listingIn(option.value);
    choice.value = this.#listing?.language ?? traced;
    copyButton.textContent = t("Copy");

    // The traced file is shown as it is. A listing is the student's to keep, so its comments are translated.
    this.#text = this.#listing?.source.replace(/(?<=\/\/ |# ).*/g, fromServer) ?? algorithm.source;
    const lines = this.#text.trimEnd().split(/\r?\n/);
    list.replaceChildren(...lines.map(lineItem));
    // The search itself comes into view. In a listing it starts just above the line that records a solution.
    const first = this.#listing ? this.#listing.lines.solution - 4 : lines.findIndex((line) => /^func /.test(line));
    const start = list.children[first];
    list.scrollTop = start instanceof HTMLElement ? start.offsetTop : 0;
  }

  /** @param {{kind: string, line: number}} frame */
  mark({ kind, line: tracedLine }) {
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const line = list.children[(this.#listing ? this.#listing.lines[kind] : tracedLine) - 1];
    if (!(line instanceof HTMLElement)) return;
    line.ariaCurrent = "step";
    // Only the list scrolls, and as little as it can; scrollIntoView would move the page too.
    const spare = list.clientHeight - line.offsetHeight;
    const margin = Math.min(40, spare / 2); // so that the lines around it show too
    list.scrollTop = Math.max(line.offsetTop - spare + margin, Math.min(list.scrollTop, line.offsetTop - margin));
  }
}

/**
 * The indent is an element of its own, so that a long line wraps below its first word.
 * @param {string} line
 */
function lineItem(line) {
  const code = line.trimStart();
  const parts = code.split(token).map((text, place) => {
    return place % 2 === 0 ? text : html("span", { class: keywords.includes(text) ? "keyword" : "comment" }, text);
  });
  const indent = html("code", { class: "indent" }, line.slice(0, line.length - code.length));
  return html("li", {}, indent, html("code", {}, ...parts));
}

/**
 * Puts a text on the clipboard, and reports whether that worked.
 * @param {string} text
 */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page at a plain http address, as in a classroom, has no navigator.clipboard.
    const supply = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", supply);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", supply);
    return copied;
  }
}
