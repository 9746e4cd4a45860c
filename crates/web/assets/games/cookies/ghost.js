/** @import { Cell, Rotation } from "../../../types/app.js" */
/** @import { Vector } from "../../js/geometry.js" */
import { nearestIndex, nextIndexInDirection } from "../../js/geometry.js";
import { extent, moved, onesIn } from "./cells.js";

/**
 * The piece in hand. It always rests on the legal place nearest to its aim.
 * @typedef {object} Ghost
 * @property {Rotation[][]} legal
 * @property {number} cutter
 * @property {number} turns
 * @property {Vector} aim Where its middle should be: x and y, in cells.
 */

/** @param {Ghost} ghost */
function placements({ legal, cutter, turns }) {
  const rotations = legal[cutter] ?? [];
  if (!rotations.length) return { cells: [], corners: [], middles: [] };
  const { cells, fits } = rotations[turns % rotations.length];
  const [height, width] = extent(cells);
  const corners = onesIn(fits);
  /** @type {Vector[]} */
  const middles = corners.map(([row, column]) => [column + width / 2, row + height / 2]);
  return { cells, corners, middles };
}

/** The cells that the ghost would cut; none when it is not the player's turn. @param {Ghost} ghost */
export function covered(ghost) {
  const { cells, corners, middles } = placements(ghost);
  const place = nearestIndex(middles, ghost.aim);
  return place === undefined ? [] : cells.map((cell) => moved(cell, corners[place]));
}

/** Moves to the next legal place in an arrow's direction. @param {Ghost} ghost @param {Vector} arrow */
export function nudge(ghost, arrow) {
  const { middles } = placements(ghost);
  const place = nearestIndex(middles, ghost.aim);
  if (place !== undefined) ghost.aim = middles[nextIndexInDirection(middles, middles[place], arrow) ?? place];
}

/** Takes up the cutter, the turn and the place of a legal cut. @param {Ghost} ghost @param {Cell[]} cut */
export function adopt(ghost, cut) {
  const [top, left] = [0, 1].map((axis) => Math.min(...cut.map((cell) => cell[axis])));
  const shape = cut.map((cell) => moved(cell, [-top, -left]));
  const [height, width] = extent(shape);
  for (const [cutter, rotations] of ghost.legal.entries()) {
    const turns = rotations.findIndex(({ cells }) => String(cells) === String(shape));
    if (turns >= 0) Object.assign(ghost, { cutter, turns, aim: [left + width / 2, top + height / 2] });
  }
}
