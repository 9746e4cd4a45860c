/** @import { RuleOptions } from "../../../types/app.js" */
/** @import { Vector } from "../../js/geometry.js" */
import { svg } from "../../js/dom.js";
import { drawLine, drawPoint, drawTriangle } from "./drawing.js";

export function coverPicture() {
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
    drawTriangle([a, b, c], 0),
    drawTriangle([b, c, d], 1),
    drawTriangle([d, f, g], 0),
    drawTriangle([d, e, f], 1),
    drawLine([h, c, a, b, c, d, b]),
    drawLine([d, e, f, d, g, f]),
    drawLine([c, g], "pending"),
    ...[a, b, c, d, e, f, g, h].map(drawPoint),
  );
}

/** @param {RuleOptions} options @returns {[SVGElement, string][]} */
export function illustratedRules({ scoring, extra_move: hasExtraMove }) {
  /** @type {Vector[]} */
  const [a, b, c, d, e] = [
    [18, 26],
    [72, 12],
    [44, 78],
    [102, 60],
    [112, 20],
  ];
  /** @param {SVGElement[]} layers */
  const diagram = (...layers) =>
    svg("svg", { viewBox: "0 0 130 92", "aria-hidden": "true" }, ...layers, ...[a, b, c, d, e].map(drawPoint));
  return [
    [
      diagram(drawLine([a, b, c]), drawLine([a, d], "blocked")),
      "Take turns to join two points. A line may not cross another, or brush past a point.",
    ],
    [
      diagram(drawTriangle([a, b, c], 0), drawLine([a, b, c]), drawLine([a, c], "pending")),
      `Close a triangle with no point inside and it is yours, whoever drew its other sides.${hasExtraMove ? " Then you must move again." : ""}`,
    ],
    [
      diagram(
        drawTriangle([a, b, c], 0),
        drawTriangle([b, c, d], 1),
        drawTriangle([b, d, e], 0),
        drawLine([b, a, c, b, d, e, b]),
        drawLine([c, d]),
      ),
      `When no line is left, ${scoring === "area" ? "the larger area wins" : "the most triangles win"}.`,
    ],
  ];
}
