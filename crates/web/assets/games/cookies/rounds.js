/** @import { CookiesBoard, DraftRound } from "../../../types/app.js" */
import { html } from "../../js/dom.js";
import { SEATS } from "../../js/players.js";
import { sameCells } from "./cells.js";
import { drawCutterIcon } from "./drawing.js";

/** The round being drafted. Undefined once the draft is over. @param {CookiesBoard} board */
export const currentRound = (board) => board.rounds.find((round) => !round.cutters);

/** @param {CookiesBoard} board */
export const lastSettledRound = (board) => board.rounds.findLast((round) => round.cutters);

/**
 * The draft's last round stays on show until the second cut, so that both players see it.
 * @param {CookiesBoard} board
 */
export const roundToRecap = (board) => (board.cuts.length < 2 ? board.rounds.at(-1) : undefined);

/**
 * A caption and an icon for each of a round's clashes. Those that were drawn by lot have their owners' colours.
 * @param {DraftRound | undefined} round
 */
export function clashList(round) {
  if (!round?.clashes.length) return [];
  const { clashes, cutters, drawn } = round;
  const wasSettledByOffers = cutters && !drawn;
  if (wasSettledByOffers) return [];
  const icons = clashes.map((cells) => {
    const owner = SEATS.find((seat) => cutters && sameCells(cutters[seat], cells));
    const icon = drawCutterIcon(cells, owner ?? 0);
    icon.classList.toggle("rejected", owner === undefined);
    return icon;
  });
  return [html("span", {}, drawn ? "The draw" : `Clashes: ${clashes.length} of 5`), ...icons];
}
