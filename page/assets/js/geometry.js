/** @typedef {[x: number, y: number]} Vector */

/** The direction of each arrow key. @type {Partial<Record<string, Vector>>} */
export const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** An arrow key prefers a point straight ahead: a sideways offset counts as this many times its length. */
const SIDEWAYS_PENALTY = 2;

/** @param {number} value @param {number} min @param {number} max */
export const clamp = (value, min, max) => Math.min(Math.max(value, min), max);

/** @type {(a: Vector, b: Vector) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(a: Vector, b: Vector) => Vector} */
export const midpoint = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

/** Undefined if no cost is finite. @param {number[]} costs */
function indexOfLowest(costs) {
  const lowest = Math.min(...costs);
  return lowest < Infinity ? costs.indexOf(lowest) : undefined;
}

/**
 * The index of the point nearest to a target, if any is within `maxDistance`.
 * @param {Vector[]} points
 * @param {Vector} target
 */
export function nearestIndex(points, target, maxDistance = Infinity) {
  const distances = points.map((point) => distance(point, target));
  return indexOfLowest(distances.map((length) => (length <= maxDistance ? length : Infinity)));
}

/**
 * The index of the point that an arrow key leads to, if any lies in its direction.
 * @param {Vector[]} points
 * @param {Vector} from
 * @param {Vector} direction
 */
export function nextIndexInDirection(points, from, [dx, dy]) {
  const costs = points.map((point) => {
    const [x, y] = [point[0] - from[0], point[1] - from[1]];
    const ahead = x * dx + y * dy;
    const sideways = Math.abs(x * dy - y * dx);
    return ahead > 0 ? ahead + SIDEWAYS_PENALTY * sideways : Infinity;
  });
  return indexOfLowest(costs);
}
