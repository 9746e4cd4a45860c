/** @import { Cell, CookiesBoard, GameState } from "../../../types/app.js" */
/** @import { BoardHost } from "../../js/game-module.js" */
/** @import { PhaseView } from "./board.js" */
import { button, html, setEnabled } from "../../js/dom.js";
import { formatCount } from "../../js/format.js";
import { watchTaps } from "../../js/gestures.js";
import { isMyTurn } from "../../js/players.js";
import { countPieces, formatMove, parseMove } from "./cells.js";
import { clashList } from "./clash-list.js";
import { createCutterEditor } from "./cutter-editor.js";
import { drawCutterIcon } from "./drawing.js";
import { draftMessage } from "./messages.js";
import { currentRound, lastSettledRound } from "./rounds.js";

/**
 * What the player must change before a drawing can be offered, if anything.
 * @param {Cell[]} cells
 * @param {number} size
 */
function requiredFix(cells, size) {
  if (cells.length < size) return `Add ${formatCount(size - cells.length, "cell")}`;
  if (cells.length > size) return `Remove ${formatCount(cells.length - size, "cell")}`;
  const pieces = countPieces(cells);
  return pieces > 1 ? `Join the ${pieces} pieces` : undefined;
}

/**
 * The phase in which a player draws cutters and offers them.
 * @param {BoardHost} host
 * @param {GameState<CookiesBoard>} state
 * @returns {PhaseView}
 */
export function createDraftView(host, state) {
  /** Identifies the turn that the editor was last cleared for. */
  let lastTurnKey = "";

  const largestSize = Math.max(...state.board.rounds.map(({ size }) => size));
  const editor = createCutterEditor(largestSize, state.seat, renderOfferButton);
  const clashes = html("div", { class: "clashes" });
  const suggestions = html("div", { class: "cutters", role: "group", "aria-label": "Suggestions" });
  const clearButton = button("Clear", () => editor.setCells([]));
  const offerButton = button("", () => host.playMove(formatMove(editor.getCells())), {
    class: "primary offer",
    "aria-live": "polite",
  });
  const cancelTap = watchTaps(offerButton);

  function renderOfferButton() {
    cancelTap();
    const fix = requiredFix(editor.getCells(), currentRound(state.board)?.size ?? 0);
    offerButton.textContent = fix ?? "Offer this cutter";
    setEnabled(offerButton, !fix && isMyTurn(state));
  }

  /** @param {Cell[]} cells @param {number} index */
  function suggestionButton(cells, index) {
    const icon = drawCutterIcon(cells, state.seat);
    return button(icon, () => editor.setCells(cells), { "aria-label": `Suggestion ${index + 1}` });
  }

  /** @param {GameState<CookiesBoard>} latest */
  function render(latest) {
    state = latest;
    const round = currentRound(state.board);
    if (!round) return;
    host.setStatus(draftMessage(state, round));

    // The same position comes again after a lost connection or with a friend's name, and must not wipe the drawing.
    const turnKey = `${state.step} ${isMyTurn(state)}`;
    if (turnKey === lastTurnKey) return;
    lastTurnKey = turnKey;
    suggestions.replaceChildren(...state.board.suggestions.map(suggestionButton));
    clashes.replaceChildren(...clashList(round.clashes.length ? round : lastSettledRound(state.board)));
    editor.setCells([]);
  }

  return {
    element: editor.element,
    controls: [
      clashes,
      suggestions,
      html("div", { class: "buttons" }, clearButton, offerButton),
      html("p", { class: "keyboard-help" }, "Click or drag to fill cells. Arrow keys move, Space fills."),
    ],
    render,
    showMarks: ([mark]) => mark?.kind === "suggested" && editor.setCells(parseMove(mark.move)),
    leave: () => (lastTurnKey = ""),
  };
}
