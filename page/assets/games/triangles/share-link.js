/** @import { Vector } from "../../js/geometry.js" */

/** The rules that a board's link carries beside its points, and their forms. */
const RULES = Object.entries({ scoring: /^(count|area)$/, extra_move: /^(true|false)$/, clearance: /^\d{1,9}$/ });

/**
 * The query string that opens the home screen or the editor with a custom board.
 * @param {Vector[]} points
 * @param {Record<string, unknown>} rules Its other keys are left out.
 */
export function boardQuery(points, rules) {
  const given = RULES.filter(([name]) => rules[name] !== undefined);
  const parameters = given.map(([name]) => `&${name}=${encodeURIComponent(String(rules[name]))}`);
  return `game=triangles&board=${points.join(";")}${parameters.join("")}`;
}

/** @param {string} part @param {string} text */
const damage = (part, text) => new Error(`this board’s link is damaged: its ${part} can’t be “${text.slice(0, 20)}”`);

/**
 * Checks the form of a link's rules and points. The rules check the rest when a game starts.
 * @param {Partial<Record<string, string>>} link
 */
export function pointsFromLink(link) {
  for (const [name, form] of RULES) {
    const text = link[name];
    if (text !== undefined && !form.test(text)) throw damage(name, text);
  }
  const pairs = (link.board ?? "").split(";").filter((pair) => pair.trim());
  return pairs.map((pair, index) => {
    if (!/^\s*-?\d{1,9}\s*,\s*-?\d{1,9}\s*$/.test(pair)) throw damage(`point ${index}`, pair);
    return /** @type {Vector} */ (pair.split(",").map(Number));
  });
}
