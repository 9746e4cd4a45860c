/** @import { Vector } from "../../js/geometry.js" */

/** The rules that a board's link carries beside its points. */
const RULES = ["scoring", "extra_move", "clearance"];

/**
 * The query string that opens the home screen or the editor with a custom board.
 * @param {Vector[]} points
 * @param {Record<string, unknown>} rules Its other keys are left out.
 */
export function boardQuery(points, rules) {
  const given = RULES.filter((name) => rules[name] !== undefined);
  const parameters = given.map((name) => `&${name}=${encodeURIComponent(String(rules[name]))}`);
  return `game=triangles&board=${points.join(";")}${parameters.join("")}`;
}

/** Only their form is checked here. The rules check the rest when a game starts. @param {string} [text] */
export function pointsFromLink(text = "") {
  const pairs = text.split(";").filter((pair) => pair.trim());
  return pairs.map((pair, index) => {
    if (!/^\s*-?\d{1,9}\s*,\s*-?\d{1,9}\s*$/.test(pair))
      throw new Error(
        `this board’s link is damaged: its point ${index + 1} is “${pair.slice(0, 20)}”, not two whole numbers`,
      );
    return /** @type {Vector} */ (pair.split(",").map(Number));
  });
}

/** @param {string} [text] */
export function clearanceFromLink(text = "0") {
  if (!/^\d{1,9}$/.test(text))
    throw new Error(`this board’s link is damaged: its clearance is “${text.slice(0, 20)}”, not a whole number`);
  return Number(text);
}
