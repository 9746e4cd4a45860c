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
  aimed,
  carried,
  cellsOf,
  createPreview,
  listPlacements,
  rotated,
  stepped,
  withCut,
  withCutter,
} from "./cut-preview.js";
import { isZoomed, panned, revealing, shows, wholeDough, zoomed } from "./viewport.js";

/** A mouse that stays still for this long is aiming, and not on its way to a button. */
const REST_MS = 200;

/**
 * @typedef {object} CutInput
 * @property {"unplaced" | "placed" | "carried"} piece
 * @property {CutPreview} preview
 * @property {Viewport} viewport
 * @property {boolean} isZoomedByTap Such a zoom ends with the player's cut. One that they chose stays.
 * @property {{time: number, rest: Pick<CutInput, "piece" | "preview">}} [hover]
 *   When the mouse last moved the piece, and the piece as it was when the mouse last rested.
 */

/**
 * Positions and offsets are in cells.
 * @typedef {{type: "turn", legal: Rotation[][], clearsPiece: boolean}
 *   | {type: "hover", at: Vector, time: number}
 *   | {type: "leave", time: number}
 *   | {type: "click" | "touch", at: Vector}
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
  isZoomedByTap: false,
});

/** The piece on the dough. There is none out of turn. @param {CutInput} input */
export const shownCells = ({ piece, preview }) => (piece === "unplaced" ? [] : cellsOf(preview.shown));

/** The cut that may be confirmed now, if any may. @param {CutInput} input */
export function readyCut(input) {
  const cells = shownCells(input);
  return input.piece === "placed" && cells.length > 0 && shows(input.viewport, cells) ? cells : undefined;
}

/** @param {CutInput} input @param {CutPreview} preview @param {CutInput["piece"]} piece */
function showPiece(input, preview, piece = "placed") {
  Object.assign(input, { preview, piece });
  const cells = shownCells(input);
  if (cells.length > 0) input.viewport = revealing(input.viewport, cells);
}

/** The piece moves as far as the finger does, so the finger needn't cover it. @param {CutInput} input @param {Vector} at @param {Vector} offset */
function carry(input, at, offset) {
  const { piece, preview, viewport } = input;
  const [x, y] = piece === "placed" && preview.shown ? preview.shown.centre : preview.target;
  const moved = piece === "unplaced" ? at : [x + offset[0], y + offset[1]];
  showPiece(input, carried(preview, [clamp(moved[0], 0, viewport.side), clamp(moved[1], 0, viewport.side)]), "carried");
}

/** @param {CutInput} input @param {Vector} offset How far the dough is dragged. */
function pan(input, [x, y]) {
  input.viewport = panned(input.viewport, [-x, -y]);
}

/** @param {CutInput} input @param {Viewport} viewport */
function setViewport(input, viewport, isZoomedByTap = false) {
  Object.assign(input, { viewport, isZoomedByTap });
}

/** @param {CutInput} input @param {CutEvent} event */
export function updateCutInput(input, event) {
  const { piece, preview, viewport, hover } = input;
  const rest = hover && "time" in event && event.time - hover.time < REST_MS ? hover.rest : { piece, preview };
  input.hover = undefined;
  switch (event.type) {
    case "turn":
      input.preview = aimed({ ...preview, legal: listPlacements(event.legal) }, preview.target);
      if (event.clearsPiece) input.piece = "unplaced";
      if (event.clearsPiece && input.isZoomedByTap) setViewport(input, wholeDough(viewport.side));
      return;
    // The view must not move under a mouse.
    case "hover":
      input.hover = { time: event.time, rest };
      input.preview = aimed(preview, event.at);
      input.piece = "placed";
      return;
    case "click":
      return showPiece(input, aimed(preview, event.at));
    case "leave":
      Object.assign(input, rest);
      return;
    case "touch":
      if (!isZoomed(viewport)) setViewport(input, zoomed(viewport, event.at), true);
      return showPiece(input, aimed(preview, event.at));
    case "carry":
      return preview.shown ? carry(input, event.at, event.offset) : pan(input, event.offset);
    case "release":
      if (piece === "carried") input.piece = "placed";
      return;
    case "pan":
      return pan(input, event.offset);
    case "pinch":
      pan(input, event.offset);
      return setViewport(input, zoomed(input.viewport, event.at, event.scale));
    case "toggleZoom":
      setViewport(input, isZoomed(viewport) ? wholeDough(viewport.side) : zoomed(viewport, preview.target));
      return showPiece(input, preview, piece);
    case "step":
      return showPiece(input, piece === "unplaced" ? preview : stepped(preview, event.direction));
    case "pick":
      return showPiece(input, withCutter(preview, event.cutter));
    case "rotate":
      return showPiece(input, rotated(preview));
    case "hint":
      return showPiece(input, withCut(preview, event.cut));
    case "show":
      return showPiece(input, preview);
  }
}
