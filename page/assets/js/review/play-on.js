/** @import { GameState, Seat } from "../../../types/app.js" */
/** @import { RadioOption } from "../radio-group.js" */
import * as api from "../api.js";
import { computerOptions } from "../catalog.js";
import { showDialog } from "../dialog.js";
import { HUMAN, isPassAndPlay, isYou, otherSeat, playerName, SEATS, seated } from "../players.js";
import { radioGroup } from "../radio-group.js";

/** @param {HTMLElement} picker */
const chosenValue = (picker) => picker.querySelector("input:checked")?.getAttribute("value");

/** The seats that are to move. Where a bot forfeited, it can try that move again. @param {GameState} position */
export function seatsToPlayOn({ awaited, result }) {
  return result?.forfeit && result.forfeit.kind !== "resignation" ? [result.forfeit.seat] : awaited;
}

/** Who a seat played against, if they can play again, and otherwise `medium`. @param {GameState} state @param {Seat} seat @param {RadioOption[]} computers */
function sameOpponent(state, seat, computers) {
  const role = state.players[otherSeat(seat)];
  return isPassAndPlay(state) || computers.some(([computer]) => computer === role) ? role : "medium";
}

/** Starts a new game with one's own move in a position, against the same opponent. @param {GameState} position @param {string} move */
export async function playOnAfter(position, move) {
  const { id, game, step, seat } = position;
  const opponent = sameOpponent(position, seat, computerOptions(await api.getCatalog(), game));
  await api.openNewGame({ game, players: seated(seat, HUMAN, opponent), from: { id, step, move } });
}

/**
 * Asks for a side and an opponent, then starts a new game from a position.
 * @param {GameState} position
 * @param {GameState} state The whole game's. Whoever played in it keeps their side, unless they choose the other.
 */
export async function playOnFrom(position, state) {
  const { id, game, step } = position;
  const computers = computerOptions(await api.getCatalog(), game);
  const bots = computers.filter(([role]) => role.startsWith("bot:"));
  const usualSeat = isYou(state, state.seat) ? state.seat : seatsToPlayOn(position)[0];
  /** @type {RadioOption[]} */
  const sides = SEATS.map((seat) => [String(seat), isYou(state, seat) ? "Yours" : `${playerName(state, seat)}’s`]);
  const pickers = [
    radioGroup({ name: "seat", label: "Side", options: sides, defaultValue: String(usualSeat) }),
    radioGroup({ name: "player", label: "Player", options: [[HUMAN, "You"], ...bots], defaultValue: HUMAN }),
    radioGroup({
      name: "level",
      label: "Against",
      options: [...computers, [HUMAN, "Pass and play"]],
      defaultValue: sameOpponent(state, usualSeat, computers),
    }),
  ];
  pickers[1].hidden = bots.length === 0;
  const text = "A new game starts from this position. This one stays as it is.";
  if ((await showDialog("Play on from here", [text, ...pickers], ["Cancel", "Play"])) !== "Play") return;

  const [seat, player, opponent] = pickers.map((picker) => chosenValue(picker) ?? HUMAN);
  await api.openNewGame({ game, players: seated(seat === "1" ? 1 : 0, player, opponent), from: { id, step } });
}
