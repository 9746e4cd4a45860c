/** @import { Vector } from "../../js/geometry.js" */
import * as api from "../../js/api.js";
import { showLinkDialog } from "../../js/dialog.js";
import { boardFrame, button, html, pointerPosition, setEnabled, svg } from "../../js/dom.js";
import { formatCount } from "../../js/format.js";
import { ARROW_KEYS, nearestIndex } from "../../js/geometry.js";
import { createStatusLine } from "../../js/status-line.js";
import { drawPoint } from "./drawing.js";
import {
  drawCursor,
  drawGrid,
  fitGrid,
  GRID_HEIGHT,
  GRID_WIDTH,
  nearestNode,
  nodeToPoint,
  pointToSvg,
  SQUARE_SIZE,
} from "./editor-grid.js";
import { boardQuery, pointsFromQuery } from "./share-link.js";

const MIN_POINTS = 3;
const MAX_POINTS = 64;
/** The space around the grid, in SVG units. */
const MARGIN = 15;
/** A tap removes a point this near its node, in squares. A pasted point may lie between nodes. */
const REMOVE_RADIUS = 0.75;

/** @param {number[]} point */
const isWellFormed = (point) => point.length === 2 && point.every(Number.isFinite);

/** The screen on which a board is made, by hand or from a pasted table. */
export function editorScreen() {
  let points = pointsFromQuery(new URLSearchParams(location.search)).filter(isWellFormed);
  let grid = fitGrid(points);
  /** A node of the grid. @type {Vector} */
  let cursor = [7, 10];

  const width = GRID_WIDTH + 2 * MARGIN;
  const height = GRID_HEIGHT + 2 * MARGIN;
  const pointLayer = svg("g");
  const viewBox = `${-MARGIN} ${-MARGIN} ${width} ${height}`;
  const picture = svg("svg", { viewBox, "aria-hidden": "true" }, drawGrid(), pointLayer);
  const frame = boardFrame("The points. Arrow keys move, and Enter adds or removes one.", picture);
  frame.style.setProperty("--ratio", String(width / height));
  const status = createStatusLine();
  const textArea = html("textarea", {
    "aria-label": "The points as x and y",
    placeholder: "Or paste a table of x and y",
  });
  const boardUrl = () => `${location.origin}/?${boardQuery(points)}`;
  const clearButton = button("Clear", () => setPoints([]));
  const shareButton = button("Share", () =>
    showLinkDialog("Share this board", "The link carries the points themselves.", boardUrl()),
  );
  const useButton = button("Use this board", () => location.assign(boardUrl()), { class: "primary" });

  function render() {
    pointLayer.replaceChildren(...points.map((point) => drawPoint(pointToSvg(grid, point))), drawCursor(cursor));
    const count = formatCount(points.length, "point");
    status.show(`${count}, of ${MIN_POINTS} to ${MAX_POINTS}. Tap to add one, and again to remove it.`);
    for (const control of [useButton, shareButton]) setEnabled(control, points.length >= MIN_POINTS);
  }

  /** @param {Vector[]} newPoints */
  function setPoints(newPoints) {
    points = newPoints;
    textArea.value = points.join("\n");
    history.replaceState(null, "", `/editor?${boardQuery(points)}`);
    render();
  }

  /** @param {number} column @param {number} row */
  function moveCursor(column, row) {
    cursor = nearestNode(column, row);
    render();
  }

  function togglePointAtCursor() {
    const point = nodeToPoint(grid, cursor);
    const existing = nearestIndex(points, point, REMOVE_RADIUS * grid.spacing);
    if (existing === undefined) setPoints([...points, point].slice(0, MAX_POINTS));
    else setPoints(points.toSpliced(existing, 1));
  }

  async function readTextArea() {
    const parsed = await api.parsePoints(textArea.value);
    grid = fitGrid(parsed);
    setPoints(parsed);
  }

  frame.addEventListener("click", (event) => {
    const { x, y } = pointerPosition(picture, event);
    moveCursor(x / SQUARE_SIZE, y / SQUARE_SIZE);
    togglePointAtCursor();
  });
  frame.addEventListener("keydown", (event) => {
    const direction = ARROW_KEYS[event.key];
    if (direction) moveCursor(cursor[0] + direction[0], cursor[1] + direction[1]);
    else if (["Enter", " "].includes(event.key)) togglePointAtCursor();
    else return;
    event.preventDefault();
  });
  textArea.addEventListener("change", () => readTextArea().catch(status.showError));
  setPoints(points);
  document.title = "Your own board · Lionshare";
  return html(
    "div",
    { class: "game-screen board-editor" },
    html("h1", { class: "screen-title" }, "Your own board"),
    status.element,
    html("div", { class: "board-area" }, frame),
    html("div", { class: "panel" }, textArea, html("div", { class: "buttons" }, clearButton, shareButton, useButton)),
  );
}
