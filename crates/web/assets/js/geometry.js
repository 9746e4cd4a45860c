/** @typedef {[number, number]} Vector */

/**
 * The arrow keys, as steps in x and y.
 * @type {Partial<Record<string, Vector>>}
 */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {number[]} costs */
function cheapest(costs) {
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) : undefined;
}

/**
 * The index of the nearest place within reach.
 * @param {Vector[]} places
 * @param {Vector} from
 */
export function nearest(places, [x, y], reach = Infinity) {
  const distances = places.map((place) => Math.hypot(place[0] - x, place[1] - y));
  return cheapest(distances.map((distance) => (distance <= reach ? distance : Infinity)));
}

/**
 * The index of the place that an arrow key leads to: near, and as straight ahead as may be.
 * @param {Vector[]} places
 * @param {Vector} from
 * @param {Vector} arrow
 */
export function nextTowards(places, from, [dx, dy]) {
  return cheapest(
    places.map((place) => {
      const [x, y] = [place[0] - from[0], place[1] - from[1]];
      const ahead = x * dx + y * dy;
      return ahead > 0 ? ahead + 2 * Math.abs(x * dy - y * dx) : Infinity;
    }),
  );
}
