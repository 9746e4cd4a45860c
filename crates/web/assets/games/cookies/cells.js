/** @import { Cell } from "../../../types/app.js" */

/** @type {Cell[]} East, south, west and north: each is a right turn from the one before. */
export const HEADINGS = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];

/** @type {(cell: Cell, step: Cell, times?: number) => Cell} */
export const moved = ([row, column], [down, right], times = 1) => [row + down * times, column + right * times];

/** @param {Cell[]} cells */
export const spelled = (cells) => cells.join(";");

/** @param {string} move */
export const cellsOf = (move) => move.split(";").map((cell) => /** @type {Cell} */ (cell.split(",").map(Number)));

/** The cells that are "1" in some rows of digits. @param {string[]} rows */
export const onesIn = (rows) =>
  rows.flatMap((line, row) => [...line.matchAll(/1/g)].map(({ index }) => /** @type {Cell} */ ([row, index])));

/**
 * The height and width of cells that start at row 0 and column 0.
 * @param {Cell[]} cells
 * @returns {Cell}
 */
export function extent(cells) {
  return [Math.max(...cells.map(([row]) => row)) + 1, Math.max(...cells.map(([, column]) => column)) + 1];
}

/**
 * How many separate pieces a drawing is in. This only guides the hand: the server judges the offer.
 * @param {Cell[]} cells
 */
export function countPieces(cells) {
  const unvisited = new Set(cells.map(String));
  /** @param {Cell} cell */
  function visit(cell) {
    if (!unvisited.delete(String(cell))) return false;
    for (const heading of HEADINGS) visit(moved(cell, heading));
    return true;
  }
  return cells.filter(visit).length;
}
