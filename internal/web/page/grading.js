// The verdict on a program's output, in the paste dialog, and the boards to step through.

import { describeBoard } from "./algorithm.js";
import { drawBoard } from "./board.js";
import { byId, html, setUsable } from "./dom.js";
import { sentences, t } from "./language.js";

/** @import { GradedSize, Grading, Position, Sample } from "./api.js" */

const verdict = byId("paste-verdict", HTMLElement);
const viewer = byId("paste-samples", HTMLElement);
const picture = byId("paste-board", SVGSVGElement);
const [previous, next, open] = ["previous", "next", "open"].map((name) => byId(`paste-${name}`, HTMLButtonElement));

/** @type {(Sample & {kind: string})[]} */
let samples = [];
let at = 0;

previous.addEventListener("click", () => showSample(at - 1));
next.addEventListener("click", () => showSample(at + 1));

/** @param {(position: Position) => void} accept is given the board that the reader wants to play on */
export function onOpenSample(accept) {
  open.addEventListener("click", () => {
    const { position } = samples[at];
    if (position) accept(position);
  });
}

/** Reports whether there is a verdict, in the language that the page has now. */
export function hasGrading() {
  return verdict.hasChildNodes() && verdict.lang === document.documentElement.lang;
}

export function clearGrading() {
  verdict.replaceChildren();
  viewer.hidden = true;
}

/** @param {Grading} grading */
export function showGrading(grading) {
  const { task, valid, sizes, explanation, lessons } = grading;
  const patterns = explanation ? [] : (sizes.find((size) => size.patterns)?.patterns ?? []);
  const skipped = sizes.reduce((sum, size) => sum + Number(size.skipped), 0);
  const onlyLacks = Object.keys(grading.samples).sort().join() === "missing,right";
  const notes = sentences(
    grading.uses_open_n ? t("The text gives no size, so it is checked for that of the open board.") : "",
    task === "some" ? t("Repeats, missing solutions and totals were not checked.") : "",
    skipped > 0 ? t("Skipped: {0} {0|line|lines} without a board.", skipped) : "",
    onlyLacks ? t("If the program is meant to print only some solutions, choose that under “Check for”.") : "",
    valid || task === "some" || explanation ? "" : t("No classic bug can be named from these results."),
    valid || task === "some" || sizes.length > 1 ? "" : t("Outputs for several sizes narrow the causes."),
  );
  const praise = {
    all: t("✓ Every solution, exactly once"), some: t("✓ Every board is a solution"), count: t("✓ The total is right"),
  };
  const blame = onlyLacks ? t("✕ Some solutions are missing") : t("✕ The output is wrong");
  verdict.lang = document.documentElement.lang;
  verdict.replaceChildren(
    html("h3", { class: `headline ${valid ? "good" : "bad"}` }, valid ? praise[task] : blame),
    html("ul", {}, ...sizes.map((size) => html("li", {}, sizeLine(size, task)))),
    ...patterns.map((pattern) => html("p", {}, t("A pattern: {0}.", pattern))),
    html("div", {}, ...explanation.split("\n").filter(Boolean).map((line) => causeLine(line, lessons))),
    html("p", { class: "note" }, notes),
  );
  samples = ["wrong", "repeated", "missing", "right"].flatMap((kind) => {
    return grading.samples[kind]?.map((sample) => ({ ...sample, kind })) ?? [];
  });
  showSample(0);
  verdict.scrollIntoView();
}

/**
 * @param {GradedSize} size
 * @param {Grading["task"]} task
 */
function sizeLine({ n, valid, right, invalid, repeated, missing, total = "", stated }, task) {
  const counts = [right, invalid, repeated, missing].map(Number);
  const boards = {
    all: t("{0} right, {1} wrong, {2} repeated, {3} missing.", ...counts),
    some: t("{0} right, {1} wrong.", ...counts),
    count: "",
  };
  const sum = stated === total ? t("The total is {0}.", total) : t("The total is {0}, not {1}.", total, stated ?? "");
  const size = n > 0 || task !== "some" ? t("n = {0}: ", n) : "";
  return `${valid ? "✓" : "✕"} ${size}${sentences(boards[task], stated ? sum : "")}`;
}

/**
 * Shows a line of the explanation that verify prints. The line that names a cause also gets its link.
 * @param {string} line
 * @param {Grading["lessons"]} lessons
 */
function causeLine(line, lessons) {
  const text = line.trim();
  const [, name = ""] = /^(?:\S+ )?([a-z-]+): /.exec(text) ?? [];
  if (Object.hasOwn(lessons, name)) {
    const link = html("a", { href: lessons[name] }, t("See it in Learn"));
    return html("p", { class: "cause" }, html("b", {}, text), " ", link);
  }
  const isCode = text.startsWith(t("wrong: ")) || text.startsWith(t("right: "));
  return html("p", {}, isCode ? html("code", {}, text) : text);
}

/** @param {number} index */
function showSample(index) {
  if (!samples[index]) return;
  at = index;
  const { kind, position, number, line, fault = "", attacks: lines = [] } = samples[at];
  /** @type {Record<string, string>} */
  const captions = {
    wrong: t("Board {0}, on line {1}, is wrong: {2}.", number, line, fault),
    repeated: t("Board {0}, on line {1}, repeats an earlier one.", number, line),
    missing: t("This is the first solution that the output lacks."),
    right: t("Board {0}, on line {1}, is a solution.", number, line),
  };
  byId("paste-caption", HTMLElement).textContent = sentences(t("{0} of {1}.", at + 1, samples.length), captions[kind]);
  viewer.hidden = false;
  setUsable(previous, at > 0);
  setUsable(next, at < samples.length - 1);
  setUsable(open, position !== null);
  picture.toggleAttribute("hidden", !position);
  if (!position) return;
  const { n, queens, blocks: blocked } = position;
  drawBoard(picture, { n, marks: { queens, blocked, attacker: lines.flat() }, lines, labels: "numbers" });
  picture.ariaLabel = describeBoard(n, queens);
}
