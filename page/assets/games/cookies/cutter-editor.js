/** @import { Cell, Seat } from "../../../types/app.js" */
/** @import { Vector } from "../../js/geometry.js" */
/** @import { Gesture } from "../../js/gestures.js" */
import { html, svg } from "../../js/dom.js";
import { ARROW_KEYS, clamp } from "../../js/geometry.js";
import { watchGestures } from "../../js/gestures.js";
import { cellsAlong, shapeSize } from "./cells.js";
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
  /** The stroke under way: whether it fills or empties, and the drawing before it. */
  let stroke = { isFilling: true, before: filled };

  const drawing = svg("g");
  const buttons = grid.map(createCellButton);
  const overlay = html("div", { class: "cell-buttons", role: "group", "aria-label": "Your cutter" }, ...buttons);
  overlay.style.setProperty("--side", String(side));

  /** @param {number} row @param {number} column */
  const indexAt = (row, column) => row * side + column;

  const getCells = () => grid.filter((_, index) => filled.has(index));

  /** Replaces the drawing with a shape, centred. @param {Cell[]} cells */
  function setCells(cells) {
    cancelGesture();
    const [top, left] = shapeSize(cells).map((length) => Math.floor((side - length) / 2));
    filled = new Set(cells.map(([row, column]) => indexAt(row + top, column + left)));
    render();
  }

  function render() {
    for (const [index, button] of buttons.entries()) button.ariaPressed = String(filled.has(index));
    drawing.replaceChildren(drawCookie(getCells(), seat));
    onChange();
  }

  /** @param {Cell[]} cells */
  function paint(cells) {
    for (const cell of cells) {
      if (stroke.isFilling) filled.add(indexAt(...cell));
      else filled.delete(indexAt(...cell));
    }
    render();
  }

  /** Begins a stroke, which does to other cells what it does to this one. @param {Cell} cell */
  function toggle(cell) {
    stroke = { isFilling: !filled.has(indexAt(...cell)), before: new Set(filled) };
    paint([cell]);
  }

  /** @param {Vector} position In the window. @returns {Cell} */
  function cellAt([x, y]) {
    const { left, top, width, height } = overlay.getBoundingClientRect();
    /** @param {number} fraction */
    const index = (fraction) => clamp(Math.floor(side * fraction), 0, side - 1);
    return [index((y - top) / height), index((x - left) / width)];
  }

  /** @param {Gesture} gesture */
  function onGesture(gesture) {
    if (gesture.type === "press") toggle(cellAt(gesture.at));
    if (gesture.type === "drag") paint(cellsAlong(cellAt(gesture.previous), cellAt(gesture.at)));
    if (gesture.type === "cancel") {
      filled = stroke.before;
      render();
    }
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
    button.addEventListener("click", (event) => {
      const isFromKeyboardOrScreenReader = event.detail === 0;
      if (isFromKeyboardOrScreenReader) toggle(cell);
    });
    button.addEventListener("keydown", (event) => moveFocus(cell, event));
    // The whole grid is one tab stop.
    button.addEventListener("focus", () => {
      for (const other of buttons) other.tabIndex = other === button ? 0 : -1;
    });
    return button;
  }

  const element = html("div", { class: "board cutter-editor" }, drawDough(side, 0, drawing), overlay);
  const cancelGesture = watchGestures(overlay, onGesture);
  return { element, getCells, setCells };
}
