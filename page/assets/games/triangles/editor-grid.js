// The board editor's grid. A node is a crossing of its lines, given as a column and a row.

/** @import { Vector } from "../../js/geometry.js" */
import { svg } from "../../js/dom.js";
import { clamp } from "../../js/geometry.js";

const COLUMNS = 15;
const ROWS = 20;
/** The side of a square, in SVG units. */
export const SQUARE_SIZE = 20;
export const GRID_WIDTH = COLUMNS * SQUARE_SIZE;
export const GRID_HEIGHT = ROWS * SQUARE_SIZE;

/** @typedef {{left: number, top: number, spacing: number}} Grid Where the grid lies, in the board's own coordinates. */

/** A grid that covers all the points. @param {Vector[]} points @returns {Grid} */
export function fitGrid(points) {
  const isOnUsualGrid = points.every(([x, y]) => {
    const [column, row] = nearestNode(x / SQUARE_SIZE, y / SQUARE_SIZE);
    return x === column * SQUARE_SIZE && y === row * SQUARE_SIZE;
  });
  if (isOnUsualGrid) return { left: 0, top: 0, spacing: SQUARE_SIZE };
  const xs = points.map(([x]) => x);
  const ys = points.map(([, y]) => y);
  const left = Math.min(0, ...xs);
  const top = Math.min(0, ...ys);
  const spacing = Math.ceil(Math.max(1, (Math.max(...xs) - left) / COLUMNS, (Math.max(...ys) - top) / ROWS));
  return { left, top, spacing };
}

/** @type {(column: number, row: number) => Vector} */
export const nearestNode = (column, row) => [clamp(Math.round(column), 0, COLUMNS), clamp(Math.round(row), 0, ROWS)];

/** @type {(grid: Grid, node: Vector) => Vector} */
export const nodeToPoint = ({ left, top, spacing }, [column, row]) => [left + column * spacing, top + row * spacing];

/** @type {(grid: Grid, point: Vector) => Vector} */
export const pointToSvg = ({ left, top, spacing }, [x, y]) => [
  ((x - left) / spacing) * SQUARE_SIZE,
  ((y - top) / spacing) * SQUARE_SIZE,
];

export function drawGrid() {
  let path = "";
  for (let x = 0; x <= GRID_WIDTH; x += SQUARE_SIZE) path += `M${x} 0v${GRID_HEIGHT}`;
  for (let y = 0; y <= GRID_HEIGHT; y += SQUARE_SIZE) path += `M0 ${y}h${GRID_WIDTH}`;
  return svg("path", { class: "grid", d: path });
}

/** @param {Vector} node */
export const drawCursor = ([column, row]) =>
  svg("circle", { class: "ring cursor", cx: column * SQUARE_SIZE, cy: row * SQUARE_SIZE, r: SQUARE_SIZE / 2 });
