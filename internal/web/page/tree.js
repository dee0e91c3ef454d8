// The search tree along the current path. Each level fans out from the choice
// above it, and a finished subtree is folded into a triangle.

import { branch } from "./api.js";
import { svg } from "./dom.js";
import { t } from "./language.js";

/** @import { Frame } from "./api.js" */

/**
 * @param {SVGSVGElement} picture
 * @param {number} n
 * @param {Frame} frame
 */
export function drawTree(picture, n, { tree = [] }) {
  const { width, height } = picture.getBoundingClientRect();
  const columns = tree.length > 0 ? tree[0].branches.length : n;
  const [across, down] = [width / columns, height / (n + 1)];
  const radius = Math.min(0.3 * across, 0.36 * down, 0.034 * height);
  const fontSize = Math.max(9, 1.4 * radius);
  /** @type {(depth: number, i: number) => {x: number, y: number}} */
  const place = (depth, i) => ({ x: (i + 0.5) * across, y: (depth + 1.5) * down });

  let parent = { x: (columns * across) / 2, y: down / 2 };
  const path = [parent];
  const edges = [];
  /** @type {SVGElement[]} */
  const nodes = [svg("circle", { class: "on-path", cx: parent.x, cy: parent.y, r: radius * 0.6 })];
  for (const [depth, { first, at, branches }] of tree.entries()) {
    for (const [i, mark] of branches.entries()) {
      const { x, y } = place(depth, first + i);
      if (mark !== branch.untried) edges.push(`M${parent.x} ${parent.y}L${x} ${y}`);
      nodes.push(...node(x, y, radius, mark, first + i === at));
      // A count is written only where it fits before the next branch.
      const fits = String(mark).length * 0.62 * fontSize < across - 2.2 * radius;
      if (mark > 0 && first + i !== at && fits) {
        nodes.push(svg("text", { x: x + 1.2 * radius, y, "font-size": fontSize }, String(mark)));
      }
    }
    parent = place(depth, at);
    path.push(parent);
  }
  picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
  picture.replaceChildren(
    svg("path", { class: "edges", d: edges.join("") }),
    svg("path", { class: "path", d: `M${path.map(({ x, y }) => `${x} ${y}`).join("L")}` }),
    ...nodes,
  );
  picture.ariaLabel = tree.length > 0
    ? t("The current path takes branches {0}", tree.map(({ at }) => at).join(", "))
    : t("The search is at the root");
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} r
 * @param {number} mark
 * @param {boolean} isOnPath
 */
function node(x, y, r, mark, isOnPath) {
  if (mark === branch.untried) return [svg("circle", { class: "untried", cx: x, cy: y, r: r / 3.5 })];
  if (mark === branch.refuted) {
    const arm = r * 0.55;
    const cross = `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
    return [
      svg("circle", { class: isOnPath ? "failed" : "backing", cx: x, cy: y, r: isOnPath ? r * 1.25 : r * 0.8 }),
      svg("path", { class: "refuted", d: cross }),
    ];
  }
  if (isOnPath) return [svg("circle", { class: "on-path", cx: x, cy: y, r })];
  const triangle = `M${x} ${y - r}l${r} ${1.8 * r}h${-2 * r}z`;
  return [svg("path", { class: mark > 0 ? "has-solutions" : "dead", d: triangle })];
}
