/** @import { DraftRound } from "../../../types/app.js" */
import { html } from "../../js/dom.js";
import { SEATS } from "../../js/players.js";
import { sameCells } from "./cells.js";
import { drawCutterIcon } from "./drawing.js";

/** After this many clashes, the server draws the cutters from them by lot. */
const MAX_CLASHES = 5;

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
  return [
    html("span", {}, drawn ? "Cutters dealt at random" : `Clashes: ${clashes.length} of ${MAX_CLASHES}`),
    ...icons,
  ];
}
