/** @import { Cell } from "../../../types/app.js" */

/** East, south, west and north: each is a right turn from the one before. @type {Cell[]} */
export const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];

/** @type {(cell: Cell, offset: Cell, times?: number) => Cell} */
export const translate = ([row, column], [down, right], times = 1) => [row + down * times, column + right * times];

/** An offer or a cut in the server's notation, such as "0,0;0,1". @param {Cell[]} cells */
export const formatMove = (cells) => cells.map(([row, column]) => `${row},${column}`).join(";");

/** @param {string} move */
export const parseMove = (move) => move.split(";").map((cell) => /** @type {Cell} */ (cell.split(",").map(Number)));

/** Whether two lists have the same cells in the same order. @param {Cell[]} a @param {Cell[]} b */
export const sameCells = (a, b) => formatMove(a) === formatMove(b);

/** The cells that hold a given character, in a grid with one string for each row. @param {string[]} rows */
export function cellsMarked(rows, character = "1") {
  /** @type {Cell[]} */
  const cells = [];
  for (const [row, text] of rows.entries())
    for (let column = 0; column < text.length; column++) if (text[column] === character) cells.push([row, column]);
  return cells;
}

/**
 * The size of a shape that starts at row 0 and column 0.
 * @param {Cell[]} cells
 * @returns {[height: number, width: number]}
 */
export function shapeSize(cells) {
  return [Math.max(...cells.map(([row]) => row)) + 1, Math.max(...cells.map(([, column]) => column)) + 1];
}

/**
 * The cells that a stroke crosses after `from`, each beside the one before.
 * @param {Cell} from
 * @param {Cell} to
 */
export function cellsAlong(from, to) {
  const [rows, columns] = [Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])];
  /** @type {Cell[]} */
  const cells = [];
  for (let down = 0, across = 0; down + across < rows + columns; ) {
    if ((down + 0.5) / rows < (across + 0.5) / columns) down += 1;
    else across += 1;
    cells.push([from[0] + down * Math.sign(to[0] - from[0]), from[1] + across * Math.sign(to[1] - from[1])]);
  }
  return cells;
}

/**
 * The number of connected pieces in a drawing. This only guides the player: the server checks the offer.
 * @param {Cell[]} cells
 */
export function countPieces(cells) {
  const unvisited = new Set(cells.map(String));
  /** @param {Cell} cell */
  function floodFill(cell) {
    if (!unvisited.has(String(cell))) return;
    unvisited.delete(String(cell));
    for (const direction of DIRECTIONS) floodFill(translate(cell, direction));
  }
  let count = 0;
  for (const cell of cells) {
    if (unvisited.has(String(cell))) count += 1;
    floodFill(cell);
  }
  return count;
}
