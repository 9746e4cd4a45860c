import { svg } from "./dom.js";

/** Each seat has a fill pattern as well as a colour, so that colour-blind players can tell them apart. */
export function addSeatPatterns() {
  /** @param {string} id @param {number} side @param {number} angle @param {SVGElement[]} marks */
  function pattern(id, side, angle, ...marks) {
    const size = { width: side, height: side };
    const attributes = { id, ...size, patternUnits: "userSpaceOnUse", patternTransform: `rotate(${angle})` };
    return svg("pattern", attributes, svg("rect", size), ...marks);
  }
  /** @param {number} cx @param {number} cy @param {number} r */
  const dot = (cx, cy, r) => svg("circle", { cx, cy, r });
  const honey = pattern(
    "honey",
    20,
    0,
    dot(4.5, 5, 1.3),
    dot(15.5, 4.2, 0.9),
    dot(5.8, 15.4, 0.9),
    dot(14.4, 14.6, 1.3),
  );
  const berry = pattern("berry", 5, 45, svg("path", { d: "M2.5 0v5" }));
  document.body.append(svg("svg", { class: "seat-patterns", "aria-hidden": "true" }, honey, berry));
}
