// Where the piece goes: the legal placement that best fits the place that the player aims at.

/** @import { Cell, Rotation } from "../../../types/app.js" */
/** @import { Vector } from "../../js/geometry.js" */
import { distance, nearestIndex, nextIndexInDirection } from "../../js/geometry.js";
import { cellsMarked, sameCells, shapeSize, translate } from "./cells.js";

/** A piece is turned, or another cutter is taken, only if it then lies nearer by so many cells. */
const TURNING_COST = 0.5;
const SWAPPING_COST = 1;
/** A turned piece stays within so many cells of its target, and a click may miss a piece by so many. */
const NEAR = 1.5;
const CLICK_MARGIN = 0.5;

/** @typedef {{cutter: number, rotation: number}} Choice Indexes into the board's `legal`. */
/** @typedef {Choice & {shape: Cell[], corner: Cell, centre: Vector}} Placement */

/**
 * The cut that the player is about to make. Positions are in cells.
 * @typedef {object} CutPreview
 * @property {Placement[]} legal Empty when it isn't the player's turn.
 * @property {Choice} choice The player's own. Another stands in where it doesn't fit.
 * @property {Vector} target The place that is aimed at.
 * @property {Placement} [shown]
 */

/** @param {number} side The dough's. @returns {CutPreview} */
export const createPreview = (side) => ({
  legal: [],
  choice: { cutter: 0, rotation: 0 },
  target: [side / 2, side / 2],
});

/** @param {Rotation[][]} legal For each cutter, its rotations that fit. @returns {Placement[]} */
export function listPlacements(legal) {
  return legal.flatMap((rotations, cutter) =>
    rotations.flatMap(({ cells: shape, fits }, rotation) => {
      const [height, width] = shapeSize(shape);
      /** @type {(corner: Cell) => Vector} */
      const centreAt = ([row, column]) => [column + width / 2, row + height / 2];
      return cellsMarked(fits).map((corner) => ({ cutter, rotation, shape, corner, centre: centreAt(corner) }));
    }),
  );
}

/** @param {Placement | undefined} placement */
export const cellsOf = (placement) => placement?.shape.map((cell) => translate(cell, placement.corner)) ?? [];

/** @param {CutPreview} preview @param {number} cutter */
export const canUseCutter = ({ legal }, cutter) => legal.some((placement) => placement.cutter === cutter);

/** How far a piece is from a place. It is there if it covers it, or is centred on it as a U may be. @param {Placement} placement @param {Vector} place */
function gap(placement, [x, y]) {
  const { centre, corner, shape } = placement;
  if (Math.abs(centre[0] - x) <= 0.5 && Math.abs(centre[1] - y) <= 0.5) return 0;
  /** @param {number} start @param {number} at */
  const outside = (start, at) => Math.max(start - at, 0, at - start - 1);
  return Math.min(
    ...shape.map(([row, column]) => Math.hypot(outside(corner[1] + column, x), outside(corner[0] + row, y))),
  );
}

/** @param {Placement | undefined} placement @param {Vector} place */
export const isUnder = (placement, place) => placement !== undefined && gap(placement, place) <= CLICK_MARGIN;

/** Of those that are equally near, it takes the larger cutter and then the better centred. @param {Placement[]} placements @param {Choice} choice @param {Vector} target */
function bestFit(placements, choice, target) {
  let [best, lowest] = [placements.at(0), Infinity];
  for (const placement of placements) {
    const { cutter, rotation, shape, centre } = placement;
    const offCentre = distance(centre, target);
    if (offCentre - shape.length / 2 > lowest) continue;
    const change =
      cutter !== choice.cutter ? SWAPPING_COST + 1 / shape.length : rotation !== choice.rotation ? TURNING_COST : 0;
    const cost = gap(placement, target) + change + offCentre / 1000;
    if (cost < lowest) [best, lowest] = [placement, cost];
  }
  return best;
}

/** @param {CutPreview} preview @param {Choice} choice */
const placementsOf = ({ legal }, { cutter, rotation }) =>
  legal.filter((it) => it.cutter === cutter && it.rotation === rotation);

/** @param {Placement[]} placements */
const centresOf = (placements) => placements.map(({ centre }) => centre);

/** The player has taken this piece as their own choice. @param {CutPreview} preview @param {Placement | undefined} shown @returns {CutPreview} */
const choosing = (preview, shown, target = preview.target) =>
  shown ? { ...preview, choice: shown, shown, target } : { ...preview, target };

/** Puts whatever fits best at a place. @param {CutPreview} preview @param {Vector} target @returns {CutPreview} */
export const aimed = (preview, target) => ({
  ...preview,
  target,
  shown: bestFit(preview.legal, preview.choice, target),
});

/** Moves the piece as it is, to the placement whose centre is nearest. @param {CutPreview} preview @param {Vector} target */
export function carried(preview, target) {
  const placements = placementsOf(preview, preview.shown ?? preview.choice);
  return choosing(preview, placements[nearestIndex(centresOf(placements), target) ?? -1], target);
}

/** Moves it to its next placement in a direction. @param {CutPreview} preview @param {Vector} direction */
export function stepped(preview, direction) {
  const { shown } = preview;
  if (!shown) return preview;
  const placements = placementsOf(preview, shown);
  const next = placements[nextIndexInDirection(centresOf(placements), shown.centre, direction) ?? -1] ?? shown;
  return choosing(preview, next, next.centre);
}

/** Turns it to its next rotation that stays at the target, if it has one. @param {CutPreview} preview */
export function rotated(preview) {
  const { shown, target } = preview;
  if (!shown) return preview;
  const choices = [1, 2, 3].map((turns) => ({ cutter: shown.cutter, rotation: (shown.rotation + turns) % 4 }));
  const fits = choices.flatMap((choice) => bestFit(placementsOf(preview, choice), choice, target) ?? []);
  const reach = gap(shown, target) + NEAR;
  return choosing(preview, fits.find((fit) => gap(fit, target) <= reach) ?? shown);
}

/** @param {CutPreview} preview @param {number} cutter */
export function withCutter(preview, cutter) {
  const placements = preview.legal.filter((placement) => placement.cutter === cutter);
  const choice = { cutter, rotation: preview.choice.rotation };
  return choosing({ ...preview, choice }, bestFit(placements, choice, preview.target));
}

/** @param {CutPreview} preview @param {Cell[]} cut A legal one. */
export function withCut(preview, cut) {
  // An empty dough has 30,000 placements, and few of them start at the cut's first cell.
  const [[row, column]] = cut;
  /** @param {Placement} placement */
  const startsThere = ({ shape, corner }) => corner[0] + shape[0][0] === row && corner[1] + shape[0][1] === column;
  const shown = preview.legal.filter(startsThere).find((placement) => sameCells(cellsOf(placement), cut));
  return choosing(preview, shown, shown?.centre);
}
