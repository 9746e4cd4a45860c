/** @import { Seat } from "../../../types/app.js" */
/** @import { Vector } from "../../js/geometry.js" */
import { svg } from "../../js/dom.js";

/** The longer side of any board in the picture's units, and the room around it. */
const SPAN = 380;
const MARGIN = 22;

/**
 * Scales points of any size to the picture's units.
 * @param {Vector[]} points
 */
export function layOut(points) {
  const [across, down] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [Math.min(...across), Math.min(...down)];
  const [width, height] = [Math.max(...across) - left, Math.max(...down) - top];
  const scale = SPAN / Math.max(width, height);
  /** @type {Vector[]} */
  const places = points.map(([x, y]) => [MARGIN + (x - left) * scale, MARGIN + (y - top) * scale]);
  return { places, width: width * scale + 2 * MARGIN, height: height * scale + 2 * MARGIN };
}

/** @param {Vector[]} ends */
export const line = (ends, kind = "line") => svg("polyline", { class: kind, points: ends.join(" ") });

/** @param {Vector} place */
export const dot = ([cx, cy], kind = "point", r = 4.5) => svg("circle", { class: kind, cx, cy, r });

/** @param {Vector} place @param {number} index */
export const numeral = ([x, y], index) => svg("text", { class: "point-number", x, y: y - 9 }, new Text(String(index)));

/** @param {Vector[]} corners @param {Seat} seat */
export const triangle = (corners, seat) =>
  svg("polygon", { class: `seat-fill seat-${seat}`, points: corners.join(" ") });

export function cover() {
  /** @type {Vector[]} */
  const [a, b, c, d, e, f, g, h] = [
    [22, 40],
    [92, 16],
    [66, 92],
    [138, 70],
    [196, 20],
    [220, 104],
    [140, 134],
    [26, 128],
  ];
  return svg(
    "svg",
    { viewBox: "0 0 240 150", "aria-hidden": "true" },
    triangle([a, b, c], 0),
    triangle([b, c, d], 1),
    triangle([d, f, g], 0),
    triangle([d, e, f], 1),
    line([h, c, a, b, c, d, b]),
    line([d, e, f, d, g, f]),
    line([c, g], "line pending"),
    ...[a, b, c, d, e, f, g, h].map((place) => dot(place)),
  );
}

/** @returns {[SVGElement, string][]} */
export function lessons() {
  /** @type {Vector[]} */
  const [a, b, c, d, e] = [
    [18, 26],
    [72, 12],
    [44, 78],
    [102, 60],
    [112, 20],
  ];
  /** @param {SVGElement[]} layers */
  const sketch = (...layers) =>
    svg(
      "svg",
      { viewBox: "0 0 130 92", "aria-hidden": "true" },
      ...layers,
      ...[a, b, c, d, e].map((place) => dot(place)),
    );
  return [
    [
      sketch(line([a, b, c]), line([a, d], "line blocked")),
      "Take turns to join two points. A line may not cross another, or brush past a point.",
    ],
    [
      sketch(triangle([a, b, c], 0), line([a, b, c]), line([a, c], "line pending")),
      "Close a triangle with no point inside and it is yours, whoever drew its other sides.",
    ],
    [
      sketch(
        triangle([a, b, c], 0),
        triangle([b, c, d], 1),
        triangle([b, d, e], 0),
        line([b, a, c, b, d, e, b]),
        line([c, d]),
      ),
      "When no line is left, the most triangles win, or the most area if you chose that.",
    ],
  ];
}
