/** @import { Cell, Seat } from "../../../types/app.js" */
import { svg } from "../../js/dom.js";
import { shapeSize } from "./cells.js";
import { CELL_SIZE, outlinePath } from "./outline.js";

/** @param {Cell[]} cells @param {Seat} seat */
export const drawCookie = (cells, seat) => svg("path", { class: `seat-fill seat-${seat}`, d: outlinePath(cells) });

/**
 * A small, centred picture of a cutter.
 * @param {Cell[]} cells
 * @param {Seat} seat
 * @param {number} minSide The least height and width of the view, in cells, so that small cutters share one scale.
 */
export function drawCutterIcon(cells, seat, minSide = 4) {
  const [height, width] = shapeSize(cells).map((length) => length * CELL_SIZE);
  const boxHeight = Math.max(height, minSide * CELL_SIZE);
  const boxWidth = Math.max(width, minSide * CELL_SIZE);
  const viewBox = `${(width - boxWidth) / 2} ${(height - boxHeight) / 2} ${boxWidth} ${boxHeight}`;
  return svg(
    "svg",
    { class: "cutter", viewBox, role: "img", "aria-label": `Cutter of ${cells.length}` },
    drawCookie(cells, seat),
  );
}

/**
 * A square of dough with its grid, under the given layers.
 * @param {number} side In cells.
 * @param {number} margin In cells.
 * @param {SVGElement[]} layers
 */
export function drawDough(side, margin, ...layers) {
  const length = side * CELL_SIZE;
  const padding = margin * CELL_SIZE;
  let gridPath = "";
  for (let offset = 0; offset <= length; offset += CELL_SIZE)
    gridPath += `M0 ${offset}h${length}M${offset} 0v${length}`;
  const viewBox = `${-padding} ${-padding} ${length + 2 * padding} ${length + 2 * padding}`;
  return svg("svg", { viewBox, "aria-hidden": "true" }, svg("path", { class: "grid", d: gridPath }), ...layers);
}
