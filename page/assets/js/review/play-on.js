/** @import { BySeat, GameState, Role, Seat } from "../../../types/app.js" */
/** @import { RadioOption } from "../radio-group.js" */
import * as api from "../api.js";
import { computerOptions } from "../catalog.js";
import { showDialog } from "../dialog.js";
import { HUMAN, playerName, SEATS } from "../players.js";
import { radioGroup } from "../radio-group.js";

/** @param {HTMLElement} picker */
const chosenValue = (picker) => picker.querySelector("input:checked")?.getAttribute("value");

/** @param {GameState} position @param {Seat} ownSeat */
function seatPicker(position, ownSeat) {
  /** @type {RadioOption[]} */
  const options = SEATS.map((seat) => [String(seat), playerName({ ...position, seat: ownSeat }, seat)]);
  return radioGroup({ name: "seat", label: "Side", options, defaultValue: String(ownSeat) });
}

/** The seats that are to move. Where a bot forfeited, it can try that move again. @param {GameState} position */
export function seatsToPlayOn({ awaited, result }) {
  return result?.forfeit && result.forfeit.kind !== "resignation" ? [result.forfeit.seat] : awaited;
}

/**
 * Asks for an opponent, then starts a new game from a position. The user, or their bot, takes the seat that is to move.
 * @param {GameState} position
 * @param {Seat} ownSeat Where both are to move, as in a draft, the user chooses, and this seat is suggested.
 */
export async function playOnFrom(position, ownSeat) {
  const { id, game, step } = position;
  const awaited = seatsToPlayOn(position);
  const computers = computerOptions(await api.getCatalog(), game);
  const bots = computers.filter(([role]) => role.startsWith("bot:"));
  /** @type {RadioOption[]} */
  const options = [...computers, [HUMAN, "Pass and play"]];
  const opponentPicker = radioGroup({ name: "level", label: "Against", options, defaultValue: "medium" });
  const playerPicker = radioGroup({
    name: "player",
    label: "Player",
    options: [[HUMAN, "You"], ...bots],
    defaultValue: HUMAN,
  });
  const sidePicker = awaited.length > 1 ? seatPicker(position, ownSeat) : undefined;
  const side = sidePicker ? "the side that you choose, with its cutters" : "the side that is to move";
  const text = `${bots.length ? "You or your bot can" : "You"} take ${side}, in a new game. This one stays as it is.`;
  const content = [text, ...(sidePicker ? [sidePicker] : []), ...(bots.length ? [playerPicker] : []), opponentPicker];
  if ((await showDialog("Play on from here", content, ["Cancel", "Play"])) !== "Play") return;

  const [player, opponent] = [playerPicker, opponentPicker].map((picker) => chosenValue(picker) ?? HUMAN);
  const seat = sidePicker ? Number(chosenValue(sidePicker)) : awaited[0];
  /** @type {BySeat<Role>} */
  const players = seat === 1 ? [opponent, player] : [player, opponent];
  await api.openNewGame({ game, players, from: { id, step } });
}
