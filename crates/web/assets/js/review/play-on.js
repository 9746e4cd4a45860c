/** @import { BySeat, GameState, Role } from "../../../types/app.js" */
/** @import { RadioOption } from "../radio-group.js" */
import * as api from "../api.js";
import { computerOptions } from "../catalog.js";
import { showDialog } from "../dialog.js";
import { HUMAN } from "../players.js";
import { radioGroup } from "../radio-group.js";

/**
 * Asks for an opponent, then starts a new game from a position with the user in the seat that is to move.
 * @param {GameState} position
 */
export async function playOnFrom({ id, game, step, awaited }) {
  /** @type {RadioOption[]} */
  const options = [...computerOptions(await api.getCatalog(), game), [HUMAN, "Together"]];
  const opponentPicker = radioGroup({ name: "level", label: "Against", options, defaultValue: "medium" });
  const text = "You take the side that is to move, in a new game. This one stays as it is.";
  const answer = await showDialog("Play on from here", [text, opponentPicker], ["Cancel", "Play"]);
  if (answer !== "Play") return;

  const opponent = opponentPicker.querySelector("input:checked")?.getAttribute("value") ?? HUMAN;
  /** @type {BySeat<Role>} */
  const players = awaited[0] === 1 ? [opponent, HUMAN] : [HUMAN, opponent];
  await api.openNewGame({ game, players, from: { id, step } });
}
