/** @import { CookiesBoard, GameState } from "../../../types/app.js" */
/** @import { BoardHost, BoardView } from "../../js/game-module.js" */
import { boardIn, focusIfLost, html } from "../../js/dom.js";
import { isWatching, SEATS } from "../../js/players.js";
import { createCuttingView } from "./cutting.js";
import { createDraftView } from "./draft.js";
import { drawCutterIcon } from "./drawing.js";
import { currentRound } from "./rounds.js";

/**
 * The draft or the cutting. A draft that is left forgets its drawing, which the other person must not see after an undo.
 * @typedef {BoardView<CookiesBoard> & {element: HTMLElement, controls: HTMLElement[], leave?: () => void}} PhaseView
 */

/**
 * Shows each seat's cutters beside its score, and the sizes still to draft.
 * @param {BoardHost} host
 * @param {CookiesBoard} board
 */
function renderOwnedCutters(host, { rounds }) {
  for (const seat of SEATS) {
    const slots = rounds.map(({ size, cutters }) =>
      cutters ? drawCutterIcon(cutters[seat], seat, 3) : html("span", {}, String(size)),
    );
    host.inventories[seat].replaceChildren(html("div", { class: "owned-cutters" }, ...slots));
  }
}

/**
 * Puts a view on the screen, and hands it the keyboard focus if the last one had it.
 * @param {BoardHost} host
 * @param {PhaseView} view
 */
function attachView({ boardArea, controls }, view) {
  const hadFocus = boardArea.contains(document.activeElement) || controls.contains(document.activeElement);
  boardArea.replaceChildren(view.element);
  controls.replaceChildren(...view.controls);
  if (hadFocus) focusIfLost(boardIn(boardArea));
}

/**
 * Shows the draft or the cutting, whichever the state is in.
 * @param {BoardHost} host
 * @returns {BoardView<CookiesBoard>}
 */
export function createBoard(host) {
  /** By seat, since two people may draft on one device. @type {PhaseView[]} */
  const draftViews = [];
  /** @type {PhaseView | undefined} */
  let cuttingView;
  /** @type {PhaseView | undefined} */
  let attachedView;

  /** @param {GameState<CookiesBoard>} state */
  function viewFor(state) {
    const isDrafting = currentRound(state.board) && !isWatching(state) && !state.result;
    if (isDrafting) {
      draftViews[state.seat] ??= createDraftView(host, state);
      return draftViews[state.seat];
    }
    cuttingView ??= createCuttingView(host, state);
    return cuttingView;
  }

  return {
    render(state) {
      const view = viewFor(state);
      if (view !== attachedView) {
        attachedView?.leave?.();
        attachView(host, view);
      }
      attachedView = view;
      renderOwnedCutters(host, state.board);
      view.render(state);
    },
    showMarks: (marks) => attachedView?.showMarks(marks),
  };
}
