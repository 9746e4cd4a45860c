/** @import { Cell, Rotation } from "../../../types/app.js" */
/** @import { Vector } from "../../js/geometry.js" */
import { nearestIndex, nextIndexInDirection } from "../../js/geometry.js";
import { cellsMarked, sameCells, shapeSize, translate } from "./cells.js";

/**
 * The cut that the player is about to make. It snaps to the legal placement nearest to `target`.
 * @typedef {object} CutPreview
 * @property {Rotation[][]} legal For each cutter, its rotations that fit. Empty when it isn't the player's turn.
 * @property {number} preferredCutter The one last picked. Another stands in while it doesn't fit.
 * @property {number} rotation How many times the player has rotated.
 * @property {Vector} target Where the cutter's centre should be, in cells.
 */

/** @param {number} side The dough's. @returns {CutPreview} */
export const createPreview = (side) => ({ legal: [], preferredCutter: 0, rotation: 0, target: [side / 2, side / 2] });

/** @param {CutPreview} preview @param {number} cutter */
export const canUseCutter = ({ legal }, cutter) => legal[cutter]?.length > 0;

/** The index of the cutter being previewed, or -1 if none can be used. @param {CutPreview} preview */
export function activeCutter(preview) {
  if (canUseCutter(preview, preview.preferredCutter)) return preview.preferredCutter;
  return preview.legal.findIndex((rotations) => rotations.length > 0);
}

/** The active cutter's shape, with the top left corner and the centre of each placement. @param {CutPreview} preview */
function legalPlacements(preview) {
  const rotations = preview.legal[activeCutter(preview)];
  if (!rotations) return { shape: [], corners: [], centres: [] };
  const { cells: shape, fits } = rotations[preview.rotation % rotations.length];
  const [height, width] = shapeSize(shape);
  const corners = cellsMarked(fits);
  /** @type {Vector[]} */
  const centres = corners.map(([row, column]) => [column + width / 2, row + height / 2]);
  return { shape, corners, centres };
}

/** The cells that would be cut. Empty when it isn't the player's turn. @param {CutPreview} preview */
export function previewCells(preview) {
  const { shape, corners, centres } = legalPlacements(preview);
  const index = nearestIndex(centres, preview.target);
  return index === undefined ? [] : shape.map((cell) => translate(cell, corners[index]));
}

/** Where the piece is, once it has snapped. @param {CutPreview} preview */
export function previewCentre(preview) {
  const { centres } = legalPlacements(preview);
  return centres[nearestIndex(centres, preview.target) ?? -1] ?? preview.target;
}

/** Moves to the next legal placement in a direction. @param {CutPreview} preview @param {Vector} direction */
export function stepPreview(preview, direction) {
  const { centres } = legalPlacements(preview);
  const current = previewCentre(preview);
  preview.target = centres[nextIndexInDirection(centres, current, direction) ?? -1] ?? current;
}

/**
 * Sets the cutter, the rotation and the target to those of a legal cut.
 * @param {CutPreview} preview
 * @param {Cell[]} cut
 */
export function setPreviewToCut(preview, cut) {
  const top = Math.min(...cut.map(([row]) => row));
  const left = Math.min(...cut.map(([, column]) => column));
  const shape = cut.map((cell) => translate(cell, [-top, -left]));
  const [height, width] = shapeSize(shape);
  for (const [cutter, rotations] of preview.legal.entries()) {
    const rotation = rotations.findIndex(({ cells }) => sameCells(cells, shape));
    if (rotation < 0) continue;
    preview.preferredCutter = cutter;
    preview.rotation = rotation;
    preview.target = [left + width / 2, top + height / 2];
  }
}
