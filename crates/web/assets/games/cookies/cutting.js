/** @import { CookiesBoard, GameState } from "../../../types/app.js" */
/** @import { BoardHost, MoveMark } from "../../js/game-module.js" */
/** @import { PhaseView } from "./board.js" */
/** @import { CuttingActions } from "./input.js" */
import { boardFrame, button, html, setEnabled } from "../../js/dom.js";
import { isMyTurn } from "../../js/players.js";
import { formatMove, parseMove } from "./cells.js";
import { clashList } from "./clash-list.js";
import {
  activeCutter,
  canUseCutter,
  createPreview,
  previewCells,
  setPreviewToCut,
  stepPreview,
} from "./cut-preview.js";
import { createDough } from "./dough.js";
import { drawCutterIcon } from "./drawing.js";
import { bindKeyboard, bindPointer } from "./input.js";
import { cuttingMessage } from "./messages.js";
import { roundToRecap } from "./rounds.js";
import { createZoom } from "./zoom.js";

/** The most cells that the zoomed view pans for each move of a finger near its edge. */
const DRAG_PAN_STEP = 0.3;
const KEYBOARD_HELP = "Click or Enter cuts. R or a right click rotates. Arrow keys move, and digits pick a cutter.";

/**
 * The phase in which players cut the dough. Someone who only watches sees it during the draft too.
 * @param {BoardHost} host
 * @param {GameState<CookiesBoard>} state
 * @returns {PhaseView}
 */
export function createCuttingView(host, state) {
  const { side } = state.board;
  const preview = createPreview(side);
  let isTerritoryShown = false;
  const dough = createDough(side);
  const zoom = createZoom(dough.picture, side);

  /** @type {CuttingActions} */
  const actions = {
    aim(target, gesture) {
      preview.target = target;
      if (gesture === "touch" && zoom.isAvailable && !zoom.isZoomed()) zoom.zoomIn(target);
      if (gesture === "drag") zoom.panTowards(target, DRAG_PAN_STEP);
      renderPreviewAndButtons();
    },
    step(direction) {
      stepPreview(preview, direction);
      zoom.panTowards(preview.target, side);
      renderPreviewAndButtons();
    },
    pickCutter(index) {
      preview.preferredCutter = index;
      renderPreviewAndButtons();
    },
    rotate() {
      preview.rotation += 1;
      renderPreviewAndButtons();
    },
    cut: () => host.playMove(formatMove(previewCells(preview))),
  };

  const frame = boardFrame("The dough", dough.picture);
  const clashes = html("div", { class: "clashes" });
  const cutterButtons = state.board.rounds.map((_, index) => button("", () => actions.pickCutter(index)));
  const territoryButton = button("Territory", toggleTerritory);
  const zoomButton = button("Zoom", toggleZoom, { hidden: !zoom.isAvailable });
  const rotateButton = button("Rotate", actions.rotate);
  const cutButton = button("Cut", actions.cut, { class: "primary" });

  function toggleZoom() {
    if (zoom.isZoomed()) zoom.zoomOut();
    else zoom.zoomIn(preview.target);
    renderPreviewAndButtons();
  }

  function toggleTerritory() {
    isTerritoryShown = !isTerritoryShown;
    renderTerritory();
  }

  function renderTerritory() {
    territoryButton.ariaPressed = String(isTerritoryShown);
    dough.renderTerritories(state.board, isTerritoryShown);
  }

  function renderPreviewAndButtons() {
    dough.renderPreview(previewCells(preview), state.seat);
    const active = activeCutter(preview);
    for (const [index, cutterButton] of cutterButtons.entries()) {
      setEnabled(cutterButton, canUseCutter(preview, index));
      cutterButton.ariaPressed = String(index === active);
    }
    setEnabled(rotateButton, active >= 0);
    setEnabled(cutButton, active >= 0);
    zoomButton.ariaPressed = String(zoom.isZoomed());
  }

  function renderCutterIcons() {
    for (const [index, { size, cutters }] of state.board.rounds.entries()) {
      if (!cutters) continue;
      const sizeLabel = html("span", { "aria-hidden": "true" }, String(size));
      cutterButtons[index].replaceChildren(drawCutterIcon(cutters[state.seat], state.seat), sizeLabel);
    }
  }

  /** @param {GameState<CookiesBoard>} latest */
  function render(latest) {
    state = latest;
    preview.legal = isMyTurn(state) ? state.board.legal : [];
    // The opponent's cut may be outside the zoomed view.
    zoom.zoomOut();
    dough.renderCuts(state.board);
    dough.renderMarks([]);
    clashes.replaceChildren(...clashList(roundToRecap(state.board)));
    host.setStatus(cuttingMessage(state));
    renderCutterIcons();
    renderTerritory();
    renderPreviewAndButtons();
  }

  /** On the player's turn the mark is a hint, and the preview moves onto it. @param {MoveMark[]} marks */
  function showMarks(marks) {
    dough.renderMarks(marks);
    if (!isMyTurn(state)) return;
    setPreviewToCut(preview, parseMove(marks[0].move));
    zoom.panTowards(preview.target, side);
    renderPreviewAndButtons();
  }

  bindPointer(frame, dough.picture, actions);
  bindKeyboard(frame, actions);
  return {
    element: frame,
    controls: [
      clashes,
      html("div", { class: "cutters", role: "group", "aria-label": "Your cutters" }, ...cutterButtons),
      html("div", { class: "buttons" }, territoryButton, zoomButton, rotateButton, cutButton),
      html("p", { class: "keyboard-help" }, KEYBOARD_HELP),
    ],
    render,
    showMarks,
  };
}
