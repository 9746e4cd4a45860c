/** @import { Seat } from "../../../types/app.js" */
/** @import { Vector } from "../../js/geometry.js" */
import { svg } from "../../js/dom.js";

/** Every board is scaled so that its longer side is this many SVG units. */
const LONGER_SIDE = 380;
const MARGIN = 20;

/** The points' positions in SVG units, and the size of the picture that holds them. @param {Vector[]} points */
export function fitToPicture(points) {
  const xs = points.map(([x]) => x);
  const ys = points.map(([, y]) => y);
  const left = Math.min(...xs);
  const top = Math.min(...ys);
  const width = Math.max(...xs) - left;
  const height = Math.max(...ys) - top;
  const scale = LONGER_SIDE / Math.max(width, height);
  /** @type {Vector[]} */
  const positions = points.map(([x, y]) => [MARGIN + (x - left) * scale, MARGIN + (y - top) * scale]);
  return { positions, width: width * scale + 2 * MARGIN, height: height * scale + 2 * MARGIN };
}

/** @param {Vector[]} positions @param {string[]} classes */
export const drawLine = (positions, ...classes) =>
  svg("polyline", { class: ["line", ...classes].join(" "), points: positions.join(" ") });

/** @param {Vector} position */
export const drawPoint = ([cx, cy]) => svg("circle", { class: "point", cx, cy, r: 4.5 });

/** A highlight around a point. @param {Vector} position @param {string[]} classes */
export const drawRing = ([cx, cy], ...classes) =>
  svg("circle", { class: ["ring", ...classes].join(" "), cx, cy, r: 11 });

/** @param {Vector} position @param {number} index */
export const drawPointNumber = ([x, y], index) =>
  svg("text", { class: "point-number", x, y: y - 9 }, new Text(String(index)));

/** @param {Vector[]} corners @param {Seat} seat */
export const drawTriangle = (corners, seat) =>
  svg("polygon", { class: `seat-fill seat-${seat}`, points: corners.join(" ") });
