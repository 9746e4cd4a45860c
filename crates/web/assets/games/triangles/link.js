/** @import { Vector } from "../../js/geometry.js" */

/**
 * The query of a link to the first screen, with a board's points in it.
 * @param {Vector[]} points
 * @param {Record<string, string | number | boolean>} rules
 */
export function boardLink(points, rules = {}) {
  const settings = Object.entries(rules).map(([name, value]) => `&${name}=${value}`);
  return `game=triangles&board=${points.join(";")}${settings.join("")}`;
}

/** The server judges them when a game starts. @param {URLSearchParams} link */
export function pointsIn(link) {
  const pairs = (link.get("board") ?? "").split(";").filter(Boolean);
  return pairs.map((pair) => /** @type {Vector} */ (pair.split(",").map(Number)));
}
