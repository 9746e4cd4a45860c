/** @import { Vector } from "../../js/geometry.js" */

/**
 * The query string that opens the home screen with a custom board.
 * @param {Vector[]} points
 * @param {Record<string, string | number | boolean>} rules
 */
export function boardQuery(points, rules = {}) {
  const ruleParameters = Object.entries(rules).map(([name, value]) => `&${name}=${value}`);
  return `game=triangles&board=${points.join(";")}${ruleParameters.join("")}`;
}

/** The points are not checked here. The server does that when a game starts. @param {URLSearchParams} query */
export function pointsFromQuery(query) {
  const pairs = (query.get("board") ?? "").split(";").filter(Boolean);
  return pairs.map((pair) => /** @type {Vector} */ (pair.split(",").map(Number)));
}
