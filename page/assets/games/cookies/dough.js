/** @import { Cell, CookiesBoard, Seat } from "../../../types/app.js" */
/** @import { MoveMark } from "../../js/game-module.js" */
/** @import { Viewport } from "./viewport.js" */
import { svg, syncChildren } from "../../js/dom.js";
import { clamp } from "../../js/geometry.js";
import { SEATS } from "../../js/players.js";
import { parseMove } from "./cells.js";
import { drawCookie, drawDough } from "./drawing.js";
import { CELL_SIZE, outlinePath } from "./outline.js";
import { drawTerritory, territoryOf } from "./territory.js";
import { marginOf, shows } from "./viewport.js";

/** The picture of the dough during the cutting, with a function to draw each layer. @param {number} side */
export function createDough(side) {
  const territories = svg("g", { class: "territories" });
  const cookies = svg("g", { class: "cookies" });
  const lastCut = svg("path", { class: "last-cut" });
  const marks = svg("g", { class: "marks" });
  const preview = svg("path");
  const arrow = svg("path", { class: "last-cut-arrow" });
  const picture = drawDough(side, marginOf(side), territories, cookies, lastCut, marks, preview, arrow);
  return {
    picture,
    /** @param {Viewport} viewport */
    renderViewport({ corner, width }) {
      picture.setAttribute("viewBox", [...corner, width, width].map((cells) => cells * CELL_SIZE).join(" "));
    },
    /** @param {Pick<CookiesBoard, "cuts">} board */
    renderCuts({ cuts }) {
      syncChildren(cookies, cuts, ({ cells, seat }) => drawCookie(cells, seat));
      lastCut.setAttribute("d", outlinePath(cuts.at(-1)?.cells ?? []));
    },
    /** Points from the view's edge to the last cut, if none of that is in view. @param {Viewport} viewport @param {Cell[]} cut */
    renderArrow(viewport, cut) {
      const isOutOfView = cut.length > 0 && !cut.some((cell) => shows(viewport, [cell]));
      arrow.setAttribute("d", isOutOfView ? "M0 0L-1 -0.7V0.7Z" : "");
      if (!isOutOfView) return;
      const { corner, width } = viewport;
      const [row, column] = cut[cut.length >> 1];
      const [x, y] = [column, row].map((at, axis) => clamp(at + 0.5, corner[axis] + 0.8, corner[axis] + width - 0.8));
      const degrees = (Math.atan2(row + 0.5 - y, column + 0.5 - x) * 180) / Math.PI;
      arrow.setAttribute(
        "transform",
        `scale(${CELL_SIZE}) translate(${x} ${y}) rotate(${degrees}) scale(${width / 20})`,
      );
    },
    /** @param {CookiesBoard} board @param {boolean} isShown */
    renderTerritories(board, isShown) {
      territories.replaceChildren();
      if (isShown) territories.append(...SEATS.map((seat) => drawTerritory(territoryOf(board, seat), seat)));
    },
    /** @param {MoveMark[]} moveMarks */
    renderMarks(moveMarks) {
      const paths = moveMarks.map(({ move, kind }) => svg("path", { class: kind, d: outlinePath(parseMove(move)) }));
      marks.replaceChildren(...paths);
    },
    /** @param {Cell[]} cells @param {Seat} seat */
    renderPreview(cells, seat) {
      preview.setAttribute("class", `cut-preview seat-${seat}`);
      preview.setAttribute("d", outlinePath(cells));
    },
  };
}
