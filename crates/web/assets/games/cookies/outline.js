/** @import { Cell } from "../../../types/app.js" */
import { HEADINGS, moved } from "./cells.js";

/** The picture's units in a cell. */
export const CELL = 10;
/** The gap that keeps neighbouring cookies apart, and the radius of their corners, in cells. */
const INSET = 0.08;
const ROUNDING = 0.34;

/** @param {number} heading */
const leftOf = (heading) => (heading + 3) % 4;

/** @param {Cell} place */
const coordinates = ([row, column]) => `${((column + 0.5) * CELL).toFixed(1)} ${((row + 0.5) * CELL).toFixed(1)}`;

/**
 * The rounded corner at the end of a cell's edge.
 * @param {Cell} cell
 * @param {number} before The heading along that edge.
 * @param {number} after
 */
function corner(cell, before, after) {
  const sharp = moved(moved(cell, HEADINGS[before], 0.5), HEADINGS[leftOf(before)], 0.5);
  const tip = moved(moved(sharp, HEADINGS[leftOf(before)], -INSET), HEADINGS[leftOf(after)], -INSET);
  const [from, to] = [moved(tip, HEADINGS[before], -ROUNDING), moved(tip, HEADINGS[after], ROUNDING)];
  return `${coordinates(from)}Q${coordinates(tip)} ${coordinates(to)}`;
}

/**
 * An SVG path around some cells and their holes. It walks each border with the outside on its left.
 * @param {Cell[]} cells
 */
export function outline(cells) {
  const inside = new Set(cells.map(String));
  const walked = new Set();

  /** @param {Cell} cell @param {number} heading */
  function walk(cell, heading) {
    const corners = [];
    while (!walked.has(`${cell} ${heading}`)) {
      walked.add(`${cell} ${heading}`);
      const ahead = moved(cell, HEADINGS[heading]);
      const aheadLeft = moved(ahead, HEADINGS[leftOf(heading)]);
      if (!inside.has(String(ahead))) {
        corners.push(corner(cell, heading, (heading + 1) % 4));
        heading = (heading + 1) % 4;
      } else if (inside.has(String(aheadLeft))) {
        corners.push(corner(cell, heading, leftOf(heading)));
        [cell, heading] = [aheadLeft, leftOf(heading)];
      } else {
        cell = ahead;
      }
    }
    return corners.length ? `M${corners.join("L")}Z` : "";
  }

  /** @param {Cell} cell */
  const bordersOf = (cell) =>
    [...HEADINGS.keys()]
      .filter((heading) => !inside.has(String(moved(cell, HEADINGS[leftOf(heading)]))))
      .map((heading) => walk(cell, heading));
  return cells.flatMap(bordersOf).join("");
}
