// Says in a sentence what happened in a step.

import { squaresText } from "./board.js";
import { fromServer, sentences, t } from "./language.js";

/** @import { Frame, Line, LocalFrame } from "./api.js" */
/** @typedef {{tone: "" | "good" | "bad" | "gold", sign: string, text: string}} Explanation */

/**
 * @param {Frame} frame
 * @returns {Explanation}
 */
export function explain({ kind, square, attack, queens, solutions, choice, dead_end: deadEnd }) {
  const here = square ? squaresText(square) : squaresText(...queens);
  if (attack) {
    const [queen, line] = [squaresText(attack.queen), fromServer(attack.along)];
    const text = kind === "try"
      ? t("Try {0}: same {1} as the queen at {2}. Prune this branch.", here, line, queen)
      : t("Try {0}: {1} attacks {2} along its {3}.", here, queen, squaresText(attack.target), line);
    return { tone: "bad", sign: "✕", text };
  }
  if (deadEnd) {
    return { tone: "bad", sign: "↓", text: t("Place a queen at {0}. No square is left in {1}.", here, name(deadEnd)) };
  }
  switch (kind) {
    case "start":
      return { tone: "", sign: "…", text: t("The board is empty. Press play, or take one step at a time.") };
    case "place":
      return { tone: "", sign: "↓", text: t("Place a queen at {0}.", here) };
    case "undo":
      return { tone: "", sign: "↑", text: t("Backtrack: take back the queen at {0}.", here) };
    case "solution":
      return { tone: "gold", sign: "★", text: t("Solution {0}: {1}.", Number(solutions), here) };
  }
  const text = choice
    ? t("Try {0}: {1} has the fewest squares left, {2}.", here, name(choice), choice.squares)
    : t("Try {0}: safe.", here);
  return { tone: "good", sign: "✓", text };
}

/** @param {Line} line */
function name({ along, index }) {
  return along === "row" ? t("row {0}", index) : t("column {0}", index);
}

/**
 * @param {LocalFrame} frame
 * @param {string} search its name
 */
function whyStuck({ pairs, queens, scores = [] }, search) {
  if (search === "min-conflicts") return t("it has used up its moves, and may be going in circles");
  if (search === "annealing") return t("it is now too cold to accept worse moves");
  if (search === "genetic") return t("it has used up its generations");
  const canKeep = scores.some((cols, row) => cols.some((score, col) => score === pairs && col !== queens[row][1]));
  return canKeep ? t("no move is better, and no sideways move is left") : t("every move makes it worse");
}

/**
 * @param {LocalFrame} frame
 * @param {string} search its name
 * @returns {Explanation}
 */
export function explainLocal(frame, search) {
  const { kind, pairs, queens, from = [0, 0], to = from, change = 0, chance } = frame;
  switch (kind) {
    case "start":
      return { tone: "", sign: "…", text: t("Start from a board with {0} attacking {0|pair|pairs}.", pairs) };
    case "generation":
      return { tone: "", sign: "↻", text: t("The new generation's best has {0} attacking {0|pair|pairs}.", pairs) };
    case "stuck":
      return { tone: "bad", sign: "✕", text: t("Stuck at {0} {0|pair|pairs}: {1}.", pairs, whyStuck(frame, search)) };
    case "solution":
      return { tone: "gold", sign: "★", text: t("Solved: {0}.", squaresText(...queens)) };
  }
  const [start, end] = [squaresText(from), squaresText(to)];
  const percent = 100 * (chance ?? 0);
  const odds = percent < 0.1 ? "< 0.1%" : `${percent.toFixed(percent < 10 ? 1 : 0)}%`;
  if (kind === "reject") {
    const text = t("Refuse {0} → {1}: it adds {2} {2|pair|pairs}, and its chance was {3}.", start, end, change, odds);
    return { tone: "bad", sign: "✕", text };
  }
  if (start === end) return { tone: "", sign: "=", text: t("The queen at {0} stays: no square is better.", start) };
  if (change === 0) {
    const text = t("Move {0} → {1} sideways: still {2} attacking {2|pair|pairs}.", start, end, pairs);
    return { tone: "", sign: "=", text };
  }
  const move = t("Move {0} → {1}: attacking pairs go from {2} to {3}.", start, end, pairs - change, pairs);
  if (change < 0) return { tone: "good", sign: "↘", text: move };
  const luck = chance === undefined ? "" : t("A worse move, accepted with a chance of {0}.", odds);
  return { tone: "bad", sign: "↗", text: sentences(move, luck) };
}
