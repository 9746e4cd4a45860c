/** Numbers from 0 to 1, by the Lehmer generator, with the draws that tests make of them. */
export function seededRandom(seed) {
  let state = 1 + ((seed * 7919) % 2147483646);
  function random() {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  }
  /** A place within `reach` of another, in any direction. */
  function near([x, y], reach) {
    const [angle, length] = [2 * Math.PI * random(), reach * random()];
    return [x + length * Math.cos(angle), y + length * Math.sin(angle)];
  }
  return { random, near, pick: (items) => items[Math.floor(random() * items.length)] };
}
