// Browse: every solution of one size, a page at a time.

import { numberIn, writeAddress } from "./address.js";
import { clearAlert, showAlert } from "./alert.js";
import { Latest, request, routeURL } from "./api.js";
import { drawBoard } from "./board.js";
import { byId, counted, digits, html, offerSizes, setUsable, svg } from "./dom.js";

/** @import { Gallery, Setup, Solution } from "./api.js" */

const size = byId("browse-n", HTMLSelectElement);
const grouped = byId("browse-grouped", HTMLInputElement);
const pageNumber = byId("browse-page", HTMLInputElement);
const previous = byId("browse-previous", HTMLButtonElement);
const next = byId("browse-next", HTMLButtonElement);

export class BrowseView {
  #latest = new Latest();
  #setup;
  #page = 1;
  #pages = 1;

  /** @param {Setup} setup */
  constructor(setup) {
    this.#setup = setup;
    /** @param {number} page */
    const turnTo = (page) => {
      clearAlert();
      this.#show(Math.max(1, Math.min(Math.round(page) || 1, this.#pages))).catch(showAlert);
    };
    size.addEventListener("change", () => turnTo(1));
    grouped.addEventListener("change", () => turnTo(1));
    pageNumber.addEventListener("change", () => turnTo(pageNumber.valueAsNumber));
    previous.addEventListener("click", () => turnTo(this.#page - 1));
    next.addEventListener("click", () => turnTo(this.#page + 1));
  }

  /** @param {URLSearchParams} params */
  async open(params) {
    offerSizes(size, this.#setup.browse_max_n, numberIn(params, "n", 8, 1, this.#setup.browse_max_n));
    grouped.checked = params.get("grouped") === "true";
    await this.#show(numberIn(params, "page", 1, 1, Number.MAX_SAFE_INTEGER));
  }

  close() {
    this.#latest.abort();
  }

  /** @param {number} page */
  async #show(page) {
    this.#page = page;
    const query = { n: Number(size.value), grouped: grouped.checked, page };
    /** @type {Gallery} */
    const gallery = await request("solutions", { query, signal: this.#latest.next() });
    this.#pages = gallery.pages;
    pageNumber.value = String(page);
    pageNumber.max = String(gallery.pages);
    setUsable(previous, page > 1);
    setUsable(next, page < gallery.pages);
    byId("browse-pager", HTMLElement).hidden = gallery.pages === 1;
    byId("browse-pages", HTMLElement).textContent = `of ${digits(gallery.pages)}`;
    byId("browse-summary", HTMLElement).textContent = summary(gallery, query.n);
    byId("browse-gallery", HTMLElement).replaceChildren(...gallery.groups.map((boards) => group(boards, query.grouped)));
    writeAddress("browse", query);
  }
}

/**
 * @param {Gallery} gallery
 * @param {number} n
 */
function summary({ total, class_sizes: classSizes }, n) {
  if (total === 0) return `There is no way to place ${n} queens on a ${n} × ${n} board.`;
  const classes = classSizes.reduce((sum, { count }) => sum + count, 0);
  const sizes = new Intl.ListFormat("en-US").format(classSizes.map((kind) => `${digits(kind.count)} of size ${kind.size}`));
  return `${counted(total, "solution")}. Turns and flips sort them into ${counted(classes, "class", "classes")}: ${sizes}.`;
}

/**
 * @param {Solution[]} boards
 * @param {boolean} isClass
 */
function group(boards, isClass) {
  const cards = html("ul", { class: "cards" }, ...boards.map(card));
  if (!isClass) return cards;
  return html("section", { class: "class" }, html("h2", {}, `Class ${digits(boards[0].class)} · ${counted(boards.length, "board")}`), cards);
}

/** @param {Solution} solution */
function card({ number, cols }) {
  const name = `solution ${number}`;
  const picture = svg("svg", { class: "board", role: "img", "aria-label": `${name}: columns ${cols.join(" ")}` });
  drawBoard(picture, { n: cols.length, marks: { queens: cols.map((col, row) => [row, col]) } });
  /**
   * @param {string} label
   * @param {string} format
   */
  const download = (label, format) => {
    const href = routeURL("download", { cols: cols.join(), format });
    return html("a", { href, download: "", "aria-label": `Download ${name} as ${label}` }, label);
  };
  return html("li", { class: "card" }, picture, html("p", {}, html("b", {}, `#${number}`), download("SVG", "svg"), download("Text", "grid")));
}
