/** @import { Cell, Seat } from "../../../types/app.js" */
import { html, svg } from "../../js/dom.js";
import { ARROW_KEYS } from "../../js/geometry.js";
import { extent, moved } from "./cells.js";
import { cookie, dough } from "./picture.js";

/**
 * A grid on which to draw a cutter, by tapping, dragging or the keyboard.
 * @param {number} side
 * @param {Seat} seat
 * @param {(cells: Cell[]) => void} changed
 */
export function createDesigner(side, seat, changed) {
  /** @type {Cell[]} */
  const grid = Array.from({ length: side * side }, (_, index) => [Math.floor(index / side), index % side]);
  const squares = grid.map(([row, column], index) =>
    html("button", { type: "button", tabindex: index ? -1 : 0, "aria-label": `Row ${row + 1}, column ${column + 1}` }),
  );
  const drawing = svg("g");
  const overlay = html("div", { class: "cell-buttons", role: "group", "aria-label": "Your cutter" }, ...squares);
  overlay.style.setProperty("--side", String(side));

  /** @type {Set<number>} */
  let filled = new Set();
  /** Whether the drag under way fills squares or empties them. */
  let filling = true;

  function redraw() {
    const cells = grid.filter((_, index) => filled.has(index));
    for (const [index, square] of squares.entries()) square.ariaPressed = String(filled.has(index));
    drawing.replaceChildren(cookie(cells, seat));
    changed(cells);
  }

  /** @param {number} index */
  function paint(index) {
    if (filling) filled.add(index);
    else filled.delete(index);
    redraw();
  }

  /** @param {number} index */
  function toggle(index) {
    filling = !filled.has(index);
    paint(index);
  }

  /** @param {number} index @param {KeyboardEvent} event */
  function moveFocus(index, event) {
    const arrow = ARROW_KEYS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const [row, column] = moved(grid[index], [arrow[1], arrow[0]]).map((line) => (line + side) % side);
    squares[row * side + column].focus();
  }

  for (const [index, square] of squares.entries()) {
    square.addEventListener("pointerdown", (event) => {
      // A finger is captured by the square that it lands on, which would hide the drag from the others.
      square.releasePointerCapture(event.pointerId);
      toggle(index);
    });
    square.addEventListener("pointerenter", (event) => event.buttons && event.relatedTarget && paint(index));
    // A click without a pointer comes from the keyboard or a screen reader.
    square.addEventListener("click", (event) => event.detail || toggle(index));
    square.addEventListener("keydown", (event) => moveFocus(index, event));
    square.addEventListener("focus", () => {
      for (const other of squares) other.tabIndex = other === square ? 0 : -1;
    });
  }

  return {
    element: html("div", { class: "board cutter-editor" }, dough(side, 0, drawing), overlay),
    /** Replaces the drawing with these cells, centred. @param {Cell[]} cells */
    load(cells) {
      const [top, left] = extent(cells).map((length) => Math.floor((side - length) / 2));
      filled = new Set(cells.map(([row, column]) => (row + top) * side + column + left));
      redraw();
    },
  };
}
