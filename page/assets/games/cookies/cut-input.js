// The state machine that turns a player's gestures, keys and buttons into cuts.
//
// Each turn starts with no piece on the dough, so a repeated tap or key can't make the next cut too. A cut is made
// only by confirming a piece that has been placed and is wholly in view.

/** @import { Cell, Rotation } from "../../../types/app.js" */
/** @import { Vector } from "../../js/geometry.js" */
/** @import { CutPreview } from "./cut-preview.js" */
/** @import { Viewport } from "./viewport.js" */
import { clamp } from "../../js/geometry.js";
import {
  activeCutter,
  createPreview,
  previewCells,
  previewCentre,
  setPreviewToCut,
  stepPreview,
} from "./cut-preview.js";
import { isZoomed, panned, revealing, shows, wholeDough, zoomed } from "./viewport.js";

/**
 * @typedef {object} CutInput
 * @property {"unplaced" | "placed" | "carried"} piece
 * @property {CutPreview} preview
 * @property {Viewport} viewport
 */

/**
 * Positions and offsets are in cells.
 * @typedef {{type: "turn", legal: Rotation[][], clearsPiece: boolean, zoomsOut: boolean}
 *   | {type: "hover" | "touch", at: Vector}
 *   | {type: "carry", at: Vector, offset: Vector}
 *   | {type: "pan", offset: Vector}
 *   | {type: "pinch", at: Vector, offset: Vector, scale: number}
 *   | {type: "step", direction: Vector}
 *   | {type: "pick", cutter: number}
 *   | {type: "hint", cut: Cell[]}
 *   | {type: "release" | "rotate" | "show" | "toggleZoom"}} CutEvent
 */

/** @param {number} side The dough's. @returns {CutInput} */
export const createCutInput = (side) => ({
  piece: "unplaced",
  preview: createPreview(side),
  viewport: wholeDough(side),
});

/** The piece on the dough. There is none out of turn. @param {CutInput} input */
export const shownCells = ({ piece, preview }) => (piece === "unplaced" ? [] : previewCells(preview));

/** The cut that may be confirmed now, if any may. @param {CutInput} input */
export function readyCut(input) {
  const cells = shownCells(input);
  return input.piece === "placed" && cells.length > 0 && shows(input.viewport, cells) ? cells : undefined;
}

/** @param {CutInput} input @param {CutInput["piece"]} piece */
function showPiece(input, piece = "placed") {
  input.piece = piece;
  const cells = shownCells(input);
  if (cells.length > 0) input.viewport = revealing(input.viewport, cells);
}

/** The piece moves as far as the finger does, so the finger needn't cover it. @param {CutInput} input @param {Vector} at @param {Vector} offset */
function carry(input, at, offset) {
  const { piece, preview, viewport } = input;
  const [x, y] = piece === "placed" ? previewCentre(preview) : preview.target;
  const moved = piece === "unplaced" ? at : [x + offset[0], y + offset[1]];
  preview.target = [clamp(moved[0], 0, viewport.side), clamp(moved[1], 0, viewport.side)];
  showPiece(input, "carried");
}

/** @param {CutInput} input @param {Vector} offset How far the dough is dragged. */
function pan(input, [x, y]) {
  input.viewport = panned(input.viewport, [-x, -y]);
}

/** @param {CutInput} input @param {CutEvent} event */
export function updateCutInput(input, event) {
  const { preview } = input;
  switch (event.type) {
    case "turn":
      preview.legal = event.legal;
      if (event.clearsPiece) input.piece = "unplaced";
      if (event.zoomsOut) input.viewport = wholeDough(input.viewport.side);
      return;
    // The view must not move under a mouse.
    case "hover":
      preview.target = event.at;
      input.piece = "placed";
      return;
    case "touch":
      preview.target = event.at;
      if (!isZoomed(input.viewport)) input.viewport = zoomed(input.viewport, event.at);
      return showPiece(input);
    case "carry":
      return activeCutter(preview) < 0 ? pan(input, event.offset) : carry(input, event.at, event.offset);
    case "release":
      if (input.piece === "carried") input.piece = "placed";
      return;
    case "pan":
      return pan(input, event.offset);
    case "pinch":
      pan(input, event.offset);
      input.viewport = zoomed(input.viewport, event.at, event.scale);
      return;
    case "toggleZoom":
      input.viewport = isZoomed(input.viewport)
        ? wholeDough(input.viewport.side)
        : zoomed(input.viewport, preview.target);
      return showPiece(input, input.piece);
    case "step":
      if (input.piece !== "unplaced") stepPreview(preview, event.direction);
      return showPiece(input);
    case "pick":
      preview.preferredCutter = event.cutter;
      return showPiece(input);
    case "rotate":
      preview.rotation += 1;
      return showPiece(input);
    case "hint":
      setPreviewToCut(preview, event.cut);
      return showPiece(input);
    case "show":
      return showPiece(input);
  }
}
