/** @import { Cell } from "../../../types/app.js" */
import { DIRECTIONS, translate } from "./cells.js";

/** The side of a cell, in SVG units. */
export const CELL_SIZE = 10;
/** The gap that keeps neighbouring cookies apart, in cells. */
const INSET = 0.08;
/** In cells. */
const CORNER_RADIUS = 0.34;

// A heading is an index into `DIRECTIONS`.
/** @param {number} heading */
const leftOf = (heading) => (heading + 3) % 4;
/** @param {number} heading */
const rightOf = (heading) => (heading + 1) % 4;

/** @param {Cell} from @param {number} heading */
const step = (from, heading, distance = 1) => translate(from, DIRECTIONS[heading], distance);

/** @param {Cell} position Whole numbers are the centres of cells. */
const svgPoint = ([row, column]) =>
  `${((column + 0.5) * CELL_SIZE).toFixed(1)} ${((row + 0.5) * CELL_SIZE).toFixed(1)}`;

/**
 * The part of a path that rounds the corner at the end of a cell's edge.
 * @param {Cell} cell
 * @param {number} before The heading along that edge.
 * @param {number} after The heading after the corner.
 */
function roundedCorner(cell, before, after) {
  const gridCorner = step(step(cell, before, 0.5), leftOf(before), 0.5);
  const insetCorner = step(step(gridCorner, leftOf(before), -INSET), leftOf(after), -INSET);
  const start = step(insetCorner, before, -CORNER_RADIUS);
  const end = step(insetCorner, after, CORNER_RADIUS);
  return `${svgPoint(start)}Q${svgPoint(insetCorner)} ${svgPoint(end)}`;
}

/** An SVG path around some cells and their holes. @param {Cell[]} cells */
export function outlinePath(cells) {
  const keys = new Set(cells.map(String));
  /** @param {Cell} cell */
  const isInside = (cell) => keys.has(String(cell));
  const tracedEdges = new Set();

  /**
   * Follows one border all the way round, with the outside on the left. Returns "" if it was traced before.
   * @param {Cell} cell
   * @param {number} heading
   */
  function traceBorder(cell, heading) {
    const corners = [];
    while (!tracedEdges.has(`${cell} ${heading}`)) {
      tracedEdges.add(`${cell} ${heading}`);
      const ahead = step(cell, heading);
      const aheadLeft = step(ahead, leftOf(heading));
      if (!isInside(ahead)) {
        corners.push(roundedCorner(cell, heading, rightOf(heading)));
        heading = rightOf(heading);
      } else if (isInside(aheadLeft)) {
        corners.push(roundedCorner(cell, heading, leftOf(heading)));
        cell = aheadLeft;
        heading = leftOf(heading);
      } else {
        cell = ahead;
      }
    }
    return corners.length ? `M${corners.join("L")}Z` : "";
  }

  let path = "";
  for (const cell of cells) {
    for (const heading of DIRECTIONS.keys()) {
      const isOnBorder = !isInside(step(cell, leftOf(heading)));
      if (isOnBorder) path += traceBorder(cell, heading);
    }
  }
  return path;
}
