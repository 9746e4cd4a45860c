// Which points a finger may mean. All distances are in the window's pixels.

/** @import { Vector } from "../../js/geometry.js" */
/** @import { Aim } from "./line-input.js" */
import { distance } from "../../js/geometry.js";

/** A careful finger lands this near to its point. */
const CAREFUL_PX = 6;
/** One that is farther than this from every point may be meant for the bare board, and beyond the next it is. */
const LOOSE_PX = 16;
const REACH_PX = 28;
/** The worse the aim, the less it says that one point is nearer than another. */
const RIVAL_RATIO = 1.4;

/** @param {Vector[]} positions @param {Vector} at */
const byDistance = (positions, at) =>
  positions.map((position, point) => ({ point, miss: distance(position, at) })).sort((a, b) => a.miss - b.miss);

/** @param {Vector[]} positions @param {Vector} at @returns {Aim} */
export function aimAt(positions, at) {
  const sorted = byDistance(positions, at);
  const least = sorted[0].miss;
  const most = Math.min(Math.hypot(RIVAL_RATIO * least, CAREFUL_PX), REACH_PX);
  return { at, points: sorted.filter(({ miss }) => miss <= most).map(({ point }) => point), isLoose: least > LOOSE_PX };
}

/** The other point that a tap slid onto, if it did. @param {Vector[]} positions @param {Vector} at @param {Vector} liftedAt */
export function pointSlidTo(positions, at, liftedAt) {
  const { points } = aimAt(positions, at);
  const reached = byDistance(positions, liftedAt).find(({ point }) => point !== points[0]);
  const isOnIt = reached && reached.miss <= CAREFUL_PX && reached.miss < distance(positions[reached.point], at) - 1;
  return isOnIt ? reached.point : undefined;
}
