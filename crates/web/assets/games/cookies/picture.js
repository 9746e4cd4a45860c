/** @import { Cell, Seat } from "../../../types/app.js" */
import { svg } from "../../js/dom.js";
import { extent } from "./cells.js";
import { CELL, outline } from "./outline.js";

/** @param {Cell[]} cells @param {Seat} seat */
export const cookie = (cells, seat) => svg("path", { class: `seat-fill seat-${seat}`, d: outline(cells) });

/**
 * A small picture of a cutter. Those of up to `span` cells each way share one scale.
 * @param {Cell[]} cells
 * @param {Seat} seat
 */
export function cutterIcon(cells, seat, span = 4) {
  const [height, width] = extent(cells).map((length) => length * CELL);
  const [boxHeight, boxWidth] = [height, width].map((length) => Math.max(length, span * CELL));
  const viewBox = `${(width - boxWidth) / 2} ${(height - boxHeight) / 2} ${boxWidth} ${boxHeight}`;
  return svg(
    "svg",
    { class: "cutter", viewBox, role: "img", "aria-label": `Cutter of ${cells.length}` },
    cookie(cells, seat),
  );
}

/**
 * A square of dough with its grid, under the given layers.
 * @param {number} side
 * @param {number} margin In cells.
 * @param {SVGElement[]} layers
 */
export function dough(side, margin, ...layers) {
  const [length, edge] = [side * CELL, margin * CELL];
  const lines = Array.from({ length: side + 1 }, (_, line) => `M0 ${line * CELL}h${length}M${line * CELL} 0v${length}`);
  const viewBox = `${-edge} ${-edge} ${length + 2 * edge} ${length + 2 * edge}`;
  return svg("svg", { viewBox, "aria-hidden": "true" }, svg("path", { class: "grid", d: lines.join("") }), ...layers);
}

/** Each letter is one cookie: capitals are the second player's. */
const COVER = [
  "aaa.BBBB..cc..",
  "a.aaaB.DD.ccc.",
  "aEE.aB..DDDc.F",
  "aaEEE.gg...ccF",
  ".a..ggg.HH.FFF",
  "..III.g..H.j..",
  "kk.IIggHHH.jjj",
  ".kkk...H.H...j",
];

/** @param {string[]} rows Each letter is one cookie, as in the cover. */
function batch(rows) {
  /** @type {Cell[]} */
  const cells = rows.flatMap((line, row) => [...line].map((_, column) => /** @type {Cell} */ ([row, column])));
  const cookies = [...new Set(rows.join("").replaceAll(".", ""))].map((letter) =>
    cookie(
      cells.filter(([row, column]) => rows[row][column] === letter),
      letter < "a" ? 1 : 0,
    ),
  );
  const viewBox = `-10 -10 ${CELL * rows[0].length + 20} ${CELL * rows.length + 20}`;
  return svg("svg", { viewBox, "aria-hidden": "true" }, ...cookies);
}

export const cover = () => batch(COVER);

/** @returns {[SVGElement, string][]} */
export const lessons = () => [
  [
    batch(["aaaaaaa..", "a.a.a.a..", ".........", "bbbb..cc.", "b..b...cc", "b..b....c"]),
    "Design cutters of 11, 8 and 5 cells, in secret. If you both offer the same one, it clashes and you try again.",
  ],
  [
    batch(["cc..BBBB.", ".cc.B....", "..c....d.", ".A....dd.", ".A...dd..", ".AAA....."]),
    "Take turns to cut a cookie, and score its size. Cutters turn but never flip. The first cut takes the smallest.",
  ],
  [
    batch(["aabbccBBB", ".aabbccAB", "..a.b.cAB", "dd.ee..A.", "CddDee.AA", "C.dDDe..."]),
    "Leave gaps that only your cutters fit. When neither player can cut, the most dough wins.",
  ],
];
