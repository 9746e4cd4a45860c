/** @import { Vector } from "../../js/geometry.js" */
import { pointerPosition } from "../../js/dom.js";
import { ARROW_KEYS, nearestIndex, nextIndexInDirection } from "../../js/geometry.js";

/** A pointer this near a point is on it. In SVG units, and about a fingertip. */
const HIT_RADIUS = 28;

/**
 * The line that the player is in the middle of drawing.
 * @typedef {object} PendingLine
 * @property {number} [start] The point that it starts at.
 * @property {number} [hovered] The point under the pointer or the keyboard's cursor.
 * @property {Vector} [pointer] The pointer's position.
 */

/**
 * Turns drags, pairs of taps and keys into lines.
 * @param {PendingLine} pending
 * @param {{frame: HTMLElement, picture: SVGSVGElement, positions: Vector[]}} board
 * @param {{onChange: () => void, onLine: (from: number, to: number) => void}} listeners
 */
export function bindInput(pending, { frame, picture, positions }, { onChange, onLine }) {
  /**
   * Starts a line at the hovered point, or ends it there. A line that ends anywhere but on another point is dropped.
   */
  function selectHovered() {
    const { start, hovered } = pending;
    pending.start = start === undefined ? hovered : undefined;
    onChange();
    if (start !== undefined && hovered !== undefined && start !== hovered) onLine(start, hovered);
  }

  /** @param {PointerEvent} event */
  function trackPointer(event) {
    const { x, y } = pointerPosition(picture, event);
    pending.pointer = [x, y];
    pending.hovered = nearestIndex(positions, pending.pointer, HIT_RADIUS);
    onChange();
  }

  /** @param {Vector} direction */
  function moveCursor(direction) {
    const { hovered } = pending;
    if (hovered === undefined) pending.hovered = 0;
    else pending.hovered = nextIndexInDirection(positions, positions[hovered], direction) ?? hovered;
  }

  frame.addEventListener("pointermove", trackPointer);
  frame.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    frame.setPointerCapture(event.pointerId);
    trackPointer(event);
    selectHovered();
  });
  frame.addEventListener("pointerup", (event) => {
    trackPointer(event);
    const wasDragged = pending.start !== undefined && pending.hovered !== pending.start;
    if (wasDragged) selectHovered();
  });
  frame.addEventListener("pointerleave", () => {
    pending.hovered = undefined;
    pending.pointer = undefined;
    onChange();
  });
  frame.addEventListener("keydown", (event) => {
    const direction = ARROW_KEYS[event.key];
    if (direction) moveCursor(direction);
    else if (event.key === "Escape") pending.start = undefined;
    else if (["Enter", " "].includes(event.key)) selectHovered();
    else return;
    event.preventDefault();
    onChange();
  });
}
