// Territory, which is the dough that only one seat can still cut.

/** @import { Cell, CookiesBoard, GameState, Seat } from "../../../types/app.js" */
import { html, svg } from "../../js/dom.js";
import { otherSeat, playerName, SEATS } from "../../js/players.js";
import { cellsMarked } from "./cells.js";
import { CELL_SIZE } from "./outline.js";

/** The mark at a cell's centre: a ring for one seat and a cross for the other, so that neither looks like a cookie. */
const MARKS = ["m-2.2 0a2.2 2.2 0 1 0 4.4 0a2.2 2.2 0 1 0-4.4 0", "m-2-2l4 4m0-4l-4 4"];

/** @param {CookiesBoard} board @param {Seat} seat */
export function territoryOf({ usable }, seat) {
  return cellsMarked(usable[seat]).filter(([row, column]) => usable[otherSeat(seat)][row][column] === "0");
}

/** @param {Cell[]} cells @param {Seat} seat */
export function drawTerritory(cells, seat) {
  const mark = (/** @type {Cell} */ [row, column]) =>
    `M${(column + 0.5) * CELL_SIZE} ${(row + 0.5) * CELL_SIZE}${MARKS[seat]}`;
  return svg("path", { class: `territory seat-${seat}`, d: cells.map(mark).join("") });
}

/** @param {GameState<CookiesBoard>} state */
export function territoryLegend(state) {
  const entries = SEATS.map((seat) => {
    const key = svg(
      "svg",
      { viewBox: `0 0 ${CELL_SIZE} ${CELL_SIZE}`, "aria-hidden": "true" },
      drawTerritory([[0, 0]], seat),
    );
    return html("span", {}, key, `${playerName(state, seat)} ${territoryOf(state.board, seat).length}`);
  });
  return ["Cells only one can reach:", ...entries];
}
