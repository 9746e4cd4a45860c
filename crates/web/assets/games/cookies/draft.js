/** @import { Cell, CookiesBoard, DraftRound, GameState, Seat } from "../../../types/app.js" */
/** @import { BoardHost } from "../../js/game-module.js" */
/** @import { PhaseView } from "./index.js" */
import { button, html, setEnabled } from "../../js/dom.js";
import { formatCount } from "../../js/format.js";
import { isMyTurn, isPassAndPlay, opponentName, playerName } from "../../js/players.js";
import { cellsOf, countPieces, spelled } from "./cells.js";
import { createDesigner } from "./designer.js";
import { cutterIcon } from "./picture.js";

/** @param {CookiesBoard} board */
export const openRound = (board) => board.rounds.find((round) => !round.cutters);

/** Tells of a round that was settled by lot, and is otherwise empty. @param {DraftRound | undefined} round */
export function lotNews(round) {
  return round?.drawn ? `Five clashes! Your cutters of ${round.size} were drawn from them by lot. ` : "";
}

/** A round's clashes, with any that were drawn by lot in their owners' colours. @param {DraftRound | undefined} round */
export function clashList(round) {
  if (!round?.clashes.length || (round.cutters && !round.drawn)) return [];
  const icons = round.clashes.map((cells) => {
    const owner = round.cutters?.findIndex((cutter) => String(cutter) === String(cells)) ?? -1;
    const icon = cutterIcon(cells, /** @type {Seat} */ (Math.max(owner, 0)));
    icon.classList.toggle("rejected", owner < 0);
    return icon;
  });
  return [html("span", {}, round.drawn ? "The draw" : `Clashes: ${round.clashes.length} of 5`), ...icons];
}

/** @param {GameState<CookiesBoard>} state @param {DraftRound} round */
function news(state, round) {
  const opponent = opponentName(state);
  if (!isMyTurn(state)) return `Your offer is sealed. ${opponent} is choosing…`;
  if (isPassAndPlay(state) && state.seat === 1)
    return `Sealed. Now pass the device to ${playerName(state, 1)}, for a cutter of ${round.size}.`;
  if (round.clashes.length)
    return `Clash! You both offered the same cutter, so neither gets it. ${isPassAndPlay(state) ? `${playerName(state, 0)} offers again.` : "Try another."}`;
  const lot = lotNews(state.board.rounds.findLast(({ cutters }) => cutters));
  if (isPassAndPlay(state))
    return `${lot}${playerName(state, 0)}: draw a cutter of ${round.size} while ${opponent} looks away.`;
  return `${lot}Draw a cutter of ${round.size} cells${lot ? "." : `, or pick one. ${opponent} is choosing in secret.`}`;
}

/** What a drawing still lacks, or "" if it can be offered. @param {Cell[]} cells @param {number} size */
function shortcoming(cells, size) {
  if (cells.length < size) return `Add ${formatCount(size - cells.length, "cell")}`;
  if (cells.length > size) return `Remove ${formatCount(cells.length - size, "cell")}`;
  const pieces = countPieces(cells);
  return pieces > 1 ? `Join the ${pieces} pieces` : "";
}

/**
 * @param {BoardHost} host
 * @param {GameState<CookiesBoard>} state
 * @returns {PhaseView}
 */
export function mountDraft(host, state) {
  /** @type {Cell[]} */
  let drawing = [];
  const offer = button("", submit, { class: "primary offer", "aria-live": "polite" });
  const suggestions = html("div", { class: "cutters", role: "group", "aria-label": "Suggestions" });
  const clashes = html("div", { class: "clashes" });
  const side = Math.max(...state.board.rounds.map(({ size }) => size));
  const designer = createDesigner(side, state.seat, (cells) => {
    drawing = cells;
    const lack = shortcoming(cells, openRound(state.board)?.size ?? 0);
    offer.textContent = lack || "Offer this cutter";
    setEnabled(offer, !lack && isMyTurn(state));
  });
  const controls = [
    clashes,
    suggestions,
    html(
      "div",
      { class: "buttons" },
      button("Clear", () => designer.load([])),
      offer,
    ),
    html("p", { class: "keyboard-help" }, "Click or drag to fill cells. Arrow keys move, Space fills."),
  ];

  function submit() {
    host.playMove(spelled(drawing));
  }

  /** @param {Cell[]} cells @param {number} index */
  const suggestion = (cells, index) =>
    button(cutterIcon(cells, state.seat), () => designer.load(cells), { "aria-label": `Suggestion ${index + 1}` });

  /** A state may come again unchanged, and must not wipe a drawing then. */
  let shown = "";
  return {
    stage: designer.element,
    controls,
    render(latest) {
      state = latest;
      const round = openRound(state.board);
      if (!round) return;
      host.setStatus(news(state, round));
      const moment = `${state.revision} ${isMyTurn(state)}`;
      if (moment === shown && !isPassAndPlay(state)) return;
      shown = moment;
      const last = state.board.rounds.findLast(({ cutters }) => cutters);
      suggestions.replaceChildren(...state.board.suggestions.map(suggestion));
      clashes.replaceChildren(...clashList(round.clashes.length ? round : last));
      designer.load([]);
    },
    showMarks: ([mark]) => designer.load(cellsOf(mark.move)),
  };
}
