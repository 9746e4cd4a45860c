/** @import { Vector } from "../../js/geometry.js" */
import * as api from "../../js/api.js";
import { showLinkDialog } from "../../js/dialog.js";
import { boardFrame, button, html, pointerPosition, setEnabled, svg } from "../../js/dom.js";
import { formatCount, formatError } from "../../js/format.js";
import { ARROW_KEYS, nearestIndex } from "../../js/geometry.js";
import { boardLink, pointsIn } from "./link.js";
import { dot } from "./picture.js";

/** The grid's squares across and down, and their side in the picture's units. */
const GRID = [15, 20];
const SQUARE = 20;
const [FEWEST, MOST] = [3, 64];

/** The corner and the step of a grid that holds all the points. @param {Vector[]} points */
function gridFor(points) {
  const axes = [0, 1].map((axis) => points.map((point) => point[axis]));
  const corner = axes.map((values) => Math.min(0, ...values));
  const steps = axes.map((values, axis) => Math.ceil((Math.max(...values) - corner[axis]) / GRID[axis]));
  return { corner, step: points.length ? Math.max(1, ...steps) : SQUARE };
}

/** The screen on which a board is made, by hand or from a pasted table. */
export function editorScreen() {
  let points = pointsIn(new URLSearchParams(location.search)).filter(
    (point) => point.length === 2 && point.every(Number.isFinite),
  );
  let grid = gridFor(points);
  /** In squares. @type {Vector} */
  let cursor = [7, 10];
  const [width, height] = GRID.map((squares) => squares * SQUARE);
  const rulings = GRID.flatMap((squares, axis) =>
    Array.from({ length: squares + 1 }, (_, line) =>
      axis ? `M0 ${line * SQUARE}h${width}` : `M${line * SQUARE} 0v${height}`,
    ),
  );
  const dots = svg("g");
  const picture = svg(
    "svg",
    { viewBox: `-15 -15 ${width + 30} ${height + 30}`, "aria-hidden": "true" },
    svg("path", { class: "grid", d: rulings.join("") }),
    dots,
  );
  const frame = boardFrame("The points. Arrow keys move, and Enter adds or removes one.", picture);
  frame.style.setProperty("--ratio", String((width + 30) / (height + 30)));
  const status = html("p", { class: "status", role: "status" });
  const table = html("textarea", { "aria-label": "The points as x and y", placeholder: "Or paste a table of x and y" });
  const link = () => `${location.origin}/?${boardLink(points)}`;
  const play = button("Use this board", () => location.assign(link()), { class: "primary" });
  const share = button("Share", () =>
    showLinkDialog("Share this board", "The link carries the points themselves.", link()),
  );

  /** @param {Vector} point */
  const place = (point) =>
    /** @type {Vector} */ (point.map((value, axis) => ((value - grid.corner[axis]) / grid.step) * SQUARE));

  function redraw() {
    dots.replaceChildren(
      ...points.map((point) => dot(place(point))),
      dot([cursor[0] * SQUARE, cursor[1] * SQUARE], "ring", 10),
    );
    status.textContent = `${formatCount(points.length, "point")}, of ${FEWEST} to ${MOST}. Tap to add one, and again to remove it.`;
    for (const control of [play, share]) setEnabled(control, points.length >= FEWEST);
  }

  /** @param {Vector[]} latest */
  function change(latest) {
    points = latest;
    table.value = points.join("\n");
    history.replaceState(null, "", `/editor?${boardLink(points)}`);
    redraw();
  }

  /** @param {number[]} squares */
  function moveTo(squares) {
    cursor = /** @type {Vector} */ (squares.map((value, axis) => Math.min(Math.max(Math.round(value), 0), GRID[axis])));
    redraw();
  }

  function toggle() {
    const point = /** @type {Vector} */ (cursor.map((square, axis) => grid.corner[axis] + square * grid.step));
    const taken = nearestIndex(points, point, 0.75 * grid.step);
    change(taken === undefined ? [...points, point].slice(0, MOST) : points.toSpliced(taken, 1));
  }

  frame.addEventListener("click", (event) => {
    const { x, y } = pointerPosition(picture, event);
    moveTo([x / SQUARE, y / SQUARE]);
    toggle();
  });
  frame.addEventListener("keydown", (event) => {
    const arrow = ARROW_KEYS[event.key];
    if (arrow) moveTo(cursor.map((square, axis) => square + arrow[axis]));
    else if (["Enter", " "].includes(event.key)) toggle();
    else return;
    event.preventDefault();
  });
  table.addEventListener("change", async () => {
    try {
      const read = await api.parsePoints(table.value);
      grid = gridFor(read);
      change(read);
    } catch (error) {
      status.replaceChildren(html("span", { class: "error" }, formatError(error)));
    }
  });
  change(points);
  document.title = "Your own board · Lionshare";
  const buttons = html(
    "div",
    { class: "buttons" },
    button("Clear", () => change([])),
    share,
    play,
  );
  return html(
    "div",
    { class: "game-screen board-editor" },
    html("h1", { class: "screen-title" }, "Your own board"),
    status,
    html("div", { class: "board-area" }, frame),
    html("div", { class: "panel" }, table, buttons),
  );
}
