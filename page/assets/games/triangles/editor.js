/** @import { Vector } from "../../js/geometry.js" */
/** @import { Grid } from "./editor-grid.js" */
import * as api from "../../js/api.js";
import { showLinkDialog } from "../../js/dialog.js";
import { boardFrame, button, html, setEnabled, svg, toPicture } from "../../js/dom.js";
import { formatCount } from "../../js/format.js";
import { ARROW_KEYS, nearestIndex } from "../../js/geometry.js";
import { watchGestures } from "../../js/gestures.js";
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
import { boardQuery, pointsFromLink } from "./share-link.js";

const MIN_POINTS = 3;
const MAX_POINTS = 64;
/** The space around the grid, in SVG units. */
const MARGIN = 15;
/** A tap removes a point this near its node, in squares. A pasted point may lie between nodes. */
const REMOVE_RADIUS = 0.75;

/** The screen on which a board is made, by hand or from a pasted table. */
export function editorScreen() {
  const link = Object.fromEntries(new URLSearchParams(location.search));
  let points = pointsFromLink(link);
  /** The browser's history keeps it through a reload. @type {Grid} */
  let grid = history.state?.grid ?? fitGrid(points);
  /** Whether the text area has been typed in since its points were last read. */
  let isTextNewer = false;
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
  const clearButton = button("Clear", () => replacePoints([]));
  const shareButton = button("Share", () =>
    withBoardUrl((url) => showLinkDialog("Share this board", "The link carries the points and the rules.", url)),
  );
  const useButton = button("Use this board", () => withBoardUrl((url) => location.assign(url)), { class: "primary" });

  /** On a phone, a tap on a button may come before the text area's change. @param {(url: string) => void} use */
  async function withBoardUrl(use) {
    if (await readTextArea()) use(location.origin + api.screenUrl("/", boardQuery(points, link)));
  }

  function render() {
    pointLayer.replaceChildren(...points.map((point) => drawPoint(pointToSvg(grid, point))), drawCursor(cursor));
    const count = formatCount(points.length, "point");
    status.show(`${count}, of ${MIN_POINTS} to ${MAX_POINTS}. Tap to add one, and again to remove it.`);
    for (const control of [useButton, shareButton]) setEnabled(control, isTextNewer || points.length >= MIN_POINTS);
  }

  /** @param {Vector[]} newPoints */
  function setPoints(newPoints) {
    points = newPoints;
    textArea.value = points.join("\n");
    isTextNewer = false;
    history.replaceState({ grid }, "", api.screenUrl("/editor", boardQuery(points, link)));
    render();
  }

  /** @param {Vector[]} newPoints */
  function replacePoints(newPoints) {
    grid = fitGrid(newPoints);
    setPoints(newPoints);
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

  /** Takes the text area's points if they are newer. It says whether it could, and shows why not. */
  async function readTextArea() {
    try {
      const text = textArea.value;
      const parsed = isTextNewer ? await api.parsePoints(text) : undefined;
      if (parsed && text === textArea.value) replacePoints(parsed);
      return true;
    } catch (error) {
      status.showError(error);
      return false;
    }
  }

  watchGestures(frame, async (gesture) => {
    if (gesture.type !== "tap" || !(await readTextArea())) return;
    const [x, y] = toPicture(picture, gesture.at);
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
  textArea.addEventListener("input", (event) => {
    isTextNewer = textArea.value.trim() !== "";
    render();
    if (event instanceof InputEvent && event.inputType === "insertFromPaste") readTextArea();
  });
  textArea.addEventListener("change", readTextArea);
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
