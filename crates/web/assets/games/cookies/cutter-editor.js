/** @import { Cell, Seat } from "../../../types/app.js" */
import { html, svg } from "../../js/dom.js";
import { ARROW_KEYS } from "../../js/geometry.js";
import { shapeSize } from "./cells.js";
import { drawCookie, drawDough } from "./drawing.js";

/**
 * A grid on which to draw a cutter, by tapping, dragging or the keyboard.
 * @param {number} side
 * @param {Seat} seat
 * @param {() => void} onChange
 */
export function createCutterEditor(side, seat, onChange) {
  /** @type {Cell[]} */
  const grid = Array.from({ length: side * side }, (_, index) => [Math.floor(index / side), index % side]);
  /** Indexes into `grid`. @type {Set<number>} */
  let filled = new Set();
  /** Whether the current drag fills cells or empties them. */
  let isFilling = true;

  const drawing = svg("g");
  const buttons = grid.map(createCellButton);
  const overlay = html("div", { class: "cell-buttons", role: "group", "aria-label": "Your cutter" }, ...buttons);
  overlay.style.setProperty("--side", String(side));

  /** @param {number} row @param {number} column */
  const indexAt = (row, column) => row * side + column;

  const getCells = () => grid.filter((_, index) => filled.has(index));

  /** Replaces the drawing with a shape, centred. @param {Cell[]} cells */
  function setCells(cells) {
    const [top, left] = shapeSize(cells).map((length) => Math.floor((side - length) / 2));
    filled = new Set(cells.map(([row, column]) => indexAt(row + top, column + left)));
    render();
  }

  function render() {
    for (const [index, button] of buttons.entries()) button.ariaPressed = String(filled.has(index));
    drawing.replaceChildren(drawCookie(getCells(), seat));
    onChange();
  }

  /** @param {number} index */
  function paint(index) {
    if (isFilling) filled.add(index);
    else filled.delete(index);
    render();
  }

  /** @param {number} index */
  function toggle(index) {
    isFilling = !filled.has(index);
    paint(index);
  }

  /** The focus wraps around at the edges. @param {Cell} cell @param {KeyboardEvent} event */
  function moveFocus([row, column], event) {
    const direction = ARROW_KEYS[event.key];
    if (!direction) return;
    event.preventDefault();
    const [dx, dy] = direction;
    buttons[indexAt((row + dy + side) % side, (column + dx + side) % side)].focus();
  }

  /** @param {Cell} cell @param {number} index */
  function createCellButton(cell, index) {
    const label = `Row ${cell[0] + 1}, column ${cell[1] + 1}`;
    const button = html("button", { type: "button", tabindex: index === 0 ? 0 : -1, "aria-label": label });
    button.addEventListener("pointerdown", (event) => {
      // A touch is captured by the button that it starts on, which would hide the drag from the others.
      button.releasePointerCapture(event.pointerId);
      toggle(index);
    });
    button.addEventListener("pointerenter", (event) => {
      const isDraggedInto = event.buttons !== 0 && event.relatedTarget;
      if (isDraggedInto) paint(index);
    });
    button.addEventListener("click", (event) => {
      const isFromKeyboardOrScreenReader = event.detail === 0;
      if (isFromKeyboardOrScreenReader) toggle(index);
    });
    button.addEventListener("keydown", (event) => moveFocus(cell, event));
    // The whole grid is one tab stop.
    button.addEventListener("focus", () => {
      for (const other of buttons) other.tabIndex = other === button ? 0 : -1;
    });
    return button;
  }

  const element = html("div", { class: "board cutter-editor" }, drawDough(side, 0, drawing), overlay);
  return { element, getCells, setCells };
}
