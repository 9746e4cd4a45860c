/** @import { Vector } from "../../js/geometry.js" */
/** @import { Grid } from "./editor-grid.js" */
import * as api from "../../js/api.js";
import { boardFrame, button, html, setEnabled, svg, toPicture } from "../../js/dom.js";
import { formatCount } from "../../js/format.js";
import { ARROW_KEYS, nearestIndex } from "../../js/geometry.js";
import { watchGestures } from "../../js/gestures.js";
import { shareBoard } from "../../js/links/dialogs.js";
import { keepInHistory } from "../../js/reloading.js";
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

/** Such a board has no triangle. @param {Vector[]} points At least two. */
function areInARow([[x0, y0], [x1, y1], ...others]) {
  return others.every(([x, y]) => (x1 - x0) * (y - y0) === (y1 - y0) * (x - x0));
}

/** The screen on which a board is made, by hand or from a pasted table. */
export function editorScreen() {
  const link = Object.fromEntries(new URLSearchParams(location.search));
  let points = pointsFromLink(link);
  /** The browser's history keeps it through a reload. @type {Grid} */
  let grid = history.state?.grid ?? fitGrid(points);
  /** What each change has replaced. @type {{points: Vector[], grid: Grid}[]} */
  const earlier = [];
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
  const undoButton = button("Undo", () => show(earlier.pop() ?? { points, grid }));
  const clearButton = button("Clear", () => replacePoints([]));
  const shareButton = button("Share", () => withBoard((query) => shareBoard(query).catch(status.showError)));
  const useButton = button("Use this board", () => withBoard((query) => location.assign(api.screenUrl("/", query))), {
    class: "primary",
  });

  const isPlayable = () => points.length >= MIN_POINTS && !areInARow(points);

  /** On a phone, a tap on a button may come before the text area's change. @param {(query: string) => void} use */
  async function withBoard(use) {
    if ((await readTextArea()) && isPlayable()) use(boardQuery(points, link));
  }

  function render() {
    pointLayer.replaceChildren(...points.map((point) => drawPoint(pointToSvg(grid, point))), drawCursor(cursor));
    const count = formatCount(points.length, "point");
    if (points.length >= MIN_POINTS && !isPlayable())
      status.show(`${count}, all in a row, make no triangle. Add one beside the row.`);
    else status.show(`${count}, of ${MIN_POINTS} to ${MAX_POINTS}. Tap to add one, and again to remove it.`);
    for (const control of [useButton, shareButton]) setEnabled(control, isTextNewer || isPlayable());
    setEnabled(undoButton, earlier.length > 0);
  }

  /** @param {{points: Vector[], grid: Grid}} board */
  function show(board) {
    ({ points, grid } = board);
    textArea.value = points.join("\n");
    isTextNewer = false;
    keepInHistory({ grid }, new URL(api.screenUrl("/editor", boardQuery(points, link)), location.href));
    render();
  }

  /** @param {Vector[]} newPoints */
  function setPoints(newPoints, newGrid = grid) {
    if (String(newPoints) !== String(points)) earlier.push({ points, grid });
    show({ points: newPoints, grid: newGrid });
  }

  /** @param {Vector[]} newPoints */
  const replacePoints = (newPoints) => setPoints(newPoints, fitGrid(newPoints));

  /** @param {number} column @param {number} row */
  function moveCursor(column, row) {
    cursor = nearestNode(column, row);
    render();
  }

  function togglePointAtCursor() {
    const point = nodeToPoint(grid, cursor);
    const existing = nearestIndex(points, point, REMOVE_RADIUS * grid.spacing);
    if (existing !== undefined) setPoints(points.toSpliced(existing, 1));
    else if (points.length < MAX_POINTS) setPoints([...points, point]);
    else status.showError(`a board has at most ${MAX_POINTS} points. Remove one to add another`);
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
    const last = String(cursor);
    moveCursor(x / SQUARE_SIZE, y / SQUARE_SIZE);
    if (!gesture.isRepeat || String(cursor) !== last) togglePointAtCursor();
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
  show({ points, grid });
  document.title = "Your own board · Lionshare";
  return html(
    "div",
    { class: "game-screen board-editor" },
    html("h1", { class: "screen-title" }, "Your own board"),
    status.element,
    html("div", { class: "board-area" }, frame),
    html(
      "div",
      { class: "panel" },
      textArea,
      html("div", { class: "buttons" }, undoButton, clearButton, shareButton, useButton),
    ),
  );
}
