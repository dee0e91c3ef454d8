// Browse: every solution of one size, a page at a time.

import { navigate, numberIn, writeAddress } from "./address.js";
import { request, requestText, setup } from "./api.js";
import { drawBoard } from "./board.js";
import { byId, html, offerSizes, setUsable, svg, within } from "./dom.js";
import { listed, sentences, t } from "./language.js";
import { clearAlert, messageOf, setState, showAlert, waitFor } from "./status.js";

/** @import { Gallery, Solution } from "./api.js" */
/** @import { OpenView } from "./main.js" */

const size = byId("browse-n", HTMLSelectElement);
const grouped = byId("browse-grouped", HTMLInputElement);
const pagers = ["browse-pager", "browse-bottom-pager"].map((id) => {
  const bar = byId(id, HTMLElement);
  const [previous, next] = [".previous", ".next"].map((name) => within(bar, name, HTMLButtonElement));
  return { bar, previous, next, number: within(bar, "input", HTMLInputElement) };
});
let page = 1;
let pages = 1;

for (const control of [size, grouped]) control.addEventListener("change", () => turnTo(1));
for (const { previous, next, number } of pagers) {
  number.addEventListener("change", () => turnTo(number.valueAsNumber));
  previous.addEventListener("click", () => page > 1 && turnTo(page - 1));
  next.addEventListener("click", () => page < pages && turnTo(page + 1));
}

/** @param {number} wanted */
function turnTo(wanted) {
  const nearest = Math.max(1, Math.min(Math.round(wanted) || 1, pages));
  navigate("browse", { n: size.value, grouped: grouped.checked, page: nearest });
  window.scrollTo(0, 0);
}

/** @type {OpenView} */
export async function openBrowse(params, visit) {
  const n = numberIn(params, "n", 8, 1, setup.browse_max_n);
  page = numberIn(params, "page", 1, 1);
  offerSizes(size, setup.browse_max_n, n);
  grouped.checked = params.get("grouped") === "true";
  const query = { n, grouped: grouped.checked, page };
  writeAddress("browse", query);
  /** @type {Gallery} */
  const gallery = await waitFor(request("solutions", { query, signal: visit }));
  pages = gallery.pages;
  for (const { bar, previous, next, number } of pagers) {
    bar.hidden = gallery.pages === 1;
    [number.value, number.max] = [String(page), String(gallery.pages)];
    within(bar, ".pages", HTMLElement).textContent = t("of {0}", gallery.pages);
    setUsable(previous, page > 1);
    setUsable(next, page < gallery.pages);
  }
  byId("browse-summary", HTMLElement).textContent = summary(gallery, n);
  const groups = gallery.groups.map((boards) => group(boards, query.grouped));
  byId("browse-gallery", HTMLElement).replaceChildren(...groups);
  setState("ready");
}

/**
 * @param {Gallery} gallery
 * @param {number} n
 */
function summary({ total, class_sizes: classSizes }, n) {
  if (total === 0) return t("There is no way to place {0} queens on a {0} × {0} board.", n);
  const classes = classSizes.reduce((sum, { count }) => sum + count, 0);
  const sizes = listed(classSizes.map((kind) => t("{0} of size {1}", kind.count, kind.size)));
  return sentences(
    t("{0} {0|solution|solutions}.", total),
    t("Turns and flips sort them into {0} {0|class|classes}: {1}.", classes, sizes),
  );
}

/**
 * @param {Solution[]} boards
 * @param {boolean} isClass
 */
function group(boards, isClass) {
  const cards = html("ul", { class: "cards" }, ...boards.map(card));
  if (!isClass) return cards;
  const title = t("Class {0} · {1} {1|board|boards}", boards[0].class, boards.length);
  return html("section", { class: "class" }, html("h2", {}, title), cards);
}

/** @param {Solution} solution */
function card({ number, cols }) {
  const description = t("Solution {0}: columns {1}", number, cols.join(" "));
  const picture = svg("svg", { class: "board", role: "img", "aria-label": description });
  drawBoard(picture, { n: cols.length, marks: { queens: cols.map((col, row) => [row, col]) } });
  const buttons = [["SVG", "svg", "svg"], [t("Text"), "grid", "txt"]].map(([label, format, extension]) => {
    const name = t("Download solution {0} as {1}", number, label);
    const button = html("button", { type: "button", "aria-label": name }, label);
    button.addEventListener("click", () => download(cols, format, extension));
    return button;
  });
  return html("li", { class: "card" }, picture, html("p", {}, html("b", {}, `#${number}`), ...buttons));
}

/**
 * The file is fetched and then saved, since the static site has no address that a link could name.
 * @param {number[]} cols
 * @param {string} format
 * @param {string} extension
 */
async function download(cols, format, extension) {
  try {
    const text = await waitFor(requestText("download", { query: { cols: cols.join(), format } }));
    const href = `data:application/octet-stream,${encodeURIComponent(text)}`;
    html("a", { href, download: `queens-${cols.join("-")}.${extension}` }).click();
    clearAlert();
  } catch (error) {
    showAlert(messageOf(error));
  }
}
