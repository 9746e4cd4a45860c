/** @import { Cell } from "../../../types/app.js" */
/** @import { Vector } from "../../js/geometry.js" */
import { clamp } from "../../js/geometry.js";

/** The cells across the closest view. The longest cutter fits, and a cell is large enough for a thumb to aim at. */
const CLOSEST_WIDTH = 20;
/** A dough smaller than this gains too little from zooming. */
const MIN_ZOOMABLE_SIDE = 25;
/** The dough that is shown around a piece, in cells. */
const SURROUNDINGS = 2;

/**
 * The square of dough that is in view. All positions are in cells.
 * @typedef {object} Viewport
 * @property {number} side The dough's.
 * @property {Vector} corner The view's top left.
 * @property {number} width
 */

/** The space around the dough. @param {number} side */
export const marginOf = (side) => side / 60;

/** @param {number} side @returns {Viewport} */
export const wholeDough = (side) => ({
  side,
  corner: [-marginOf(side), -marginOf(side)],
  width: side + 2 * marginOf(side),
});

/** @param {Viewport} viewport */
export const canZoom = ({ side }) => side >= MIN_ZOOMABLE_SIDE;

/** @param {Viewport} viewport */
export const isZoomed = ({ side, width }) => width < wholeDough(side).width;

/** @param {Viewport} viewport @param {Vector} offset @returns {Viewport} */
export function panned({ side, corner, width }, offset) {
  /** @param {number} axis */
  const start = (axis) => clamp(corner[axis] + offset[axis], -marginOf(side), side + marginOf(side) - width);
  return { side, corner: [start(0), start(1)], width };
}

/** Keeps `fixed` where it is on the screen. Without a scale, it zooms all the way in. @param {Viewport} viewport @param {Vector} fixed */
export function zoomed(viewport, fixed, scale = Infinity) {
  if (!canZoom(viewport)) return viewport;
  const width = clamp(viewport.width / scale, CLOSEST_WIDTH, wholeDough(viewport.side).width);
  /** @param {number} axis */
  const offset = (axis) => (fixed[axis] - viewport.corner[axis]) * (1 - width / viewport.width);
  return panned({ ...viewport, width }, [offset(0), offset(1)]);
}

/** Pans as little as it takes to show the cells. @param {Viewport} viewport @param {Cell[]} cells */
export function revealing(viewport, cells) {
  /** @param {number} start @param {number[]} indexes */
  function offset(start, indexes) {
    const earliest = Math.max(...indexes) + 1 + SURROUNDINGS - viewport.width;
    return clamp(start, earliest, Math.min(...indexes) - SURROUNDINGS) - start;
  }
  const [rows, columns] = [0, 1].map((axis) => cells.map((cell) => cell[axis]));
  return panned(viewport, [offset(viewport.corner[0], columns), offset(viewport.corner[1], rows)]);
}

/** Whether all of the cells are wholly in view. @param {Viewport} viewport @param {Cell[]} cells */
export function shows({ corner: [left, top], width }, cells) {
  return cells.every(
    ([row, column]) => column >= left && column + 1 <= left + width && row >= top && row + 1 <= top + width,
  );
}
