/** @import { Vector } from "../../js/geometry.js" */
import { pointerPosition } from "../../js/dom.js";
import { ARROW_KEYS } from "../../js/geometry.js";
import { CELL_SIZE } from "./outline.js";

/** A dragged cutter is shown this far above the finger, which would otherwise hide it. */
const DRAG_OFFSET_PX = 64;
/** A touch that moves no further than this is a tap. */
const DRAG_THRESHOLD_PX = 8;

/**
 * @typedef {object} CuttingActions
 * @property {(target: Vector, gesture: "hover" | "touch" | "drag") => void} aim The target is in cells.
 * @property {(direction: Vector) => void} step
 * @property {(cutter: number) => void} pickCutter
 * @property {() => void} rotate
 * @property {() => void} cut
 */

/**
 * A touch never cuts: it only moves the preview.
 * @param {HTMLElement} frame
 * @param {SVGSVGElement} picture
 * @param {CuttingActions} actions
 */
export function bindPointer(frame, picture, { aim, rotate, cut }) {
  /** The last press, if it was by a finger or a pen. @type {PointerEvent | undefined} */
  let touchStart;

  /** @param {PointerEvent} event @returns {Vector} */
  function positionInCells({ clientX, clientY }, offset = 0) {
    const { x, y } = pointerPosition(picture, { clientX, clientY: clientY - offset });
    return [x / CELL_SIZE, y / CELL_SIZE];
  }

  /** @param {PointerEvent} event */
  function isTouchDrag(event) {
    if (!touchStart || !event.buttons) return false;
    return Math.hypot(event.x - touchStart.x, event.y - touchStart.y) > DRAG_THRESHOLD_PX;
  }

  frame.addEventListener("pointerdown", (event) => {
    touchStart = event.pointerType === "mouse" ? undefined : event;
    aim(positionInCells(event), touchStart ? "touch" : "hover");
  });
  frame.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") aim(positionInCells(event), "hover");
    else if (isTouchDrag(event)) aim(positionInCells(event, DRAG_OFFSET_PX), "drag");
  });
  frame.addEventListener("click", (event) => {
    const isSecondOfDoubleClick = event.detail === 2;
    if (!touchStart && !isSecondOfDoubleClick) cut();
  });
  frame.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (!touchStart) rotate();
  });
}

/**
 * Listens on the whole document, so that most keys work without the board having the focus.
 * @param {HTMLElement} frame
 * @param {CuttingActions} actions
 */
export function bindKeyboard(frame, { step, pickCutter, rotate, cut }) {
  document.addEventListener("keydown", (event) => {
    const isForSomethingElse =
      !frame.isConnected || document.querySelector("dialog") || event.target instanceof HTMLInputElement;
    if (isForSomethingElse || event.ctrlKey || event.metaKey || event.altKey) return;
    const direction = ARROW_KEYS[event.key];
    if (direction) {
      frame.focus();
      step(direction);
    } else if (event.key.toLowerCase() === "r") rotate();
    else if (/^[1-5]$/.test(event.key)) pickCutter(Number(event.key) - 1);
    else if (event.target === frame && ["Enter", " "].includes(event.key)) cut();
    else return;
    event.preventDefault();
  });
}
