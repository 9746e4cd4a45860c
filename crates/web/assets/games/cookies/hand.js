/** @import { Vector } from "../../js/geometry.js" */
import { pointerPosition } from "../../js/dom.js";
import { ARROW_KEYS } from "../../js/geometry.js";
import { CELL } from "./outline.js";

/** A dragged piece rides this far above the finger, and a finger that moves less than `SLOP` only taps. */
const LIFT_PX = 64;
const SLOP_PX = 8;

/**
 * @typedef {object} Gestures
 * @property {(place: Vector, how: "hover" | "touch" | "drag") => void} aim In cells.
 * @property {(arrow: Vector) => void} nudge
 * @property {(cutter: number) => void} pick
 * @property {() => void} rotate
 * @property {() => void} cut
 */

/**
 * Turns the mouse, a finger and keys into gestures. A finger never cuts: it only previews.
 * @param {HTMLElement} frame
 * @param {SVGSVGElement} picture
 * @param {Gestures} gestures
 */
export function followHand(frame, picture, { aim, nudge, pick, rotate, cut }) {
  /** Where a finger landed, unless the last press was the mouse's. @type {PointerEvent | undefined} */
  let landing;

  /** @param {PointerEvent} event @returns {Vector} */
  function placeOf({ clientX, clientY }, lift = 0) {
    const { x, y } = pointerPosition(picture, { clientX, clientY: clientY - lift });
    return [x / CELL, y / CELL];
  }

  frame.addEventListener("pointerdown", (event) => {
    landing = event.pointerType === "mouse" ? undefined : event;
    aim(placeOf(event), landing ? "touch" : "hover");
  });
  frame.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") aim(placeOf(event), "hover");
    else if (landing && event.buttons && Math.hypot(event.x - landing.x, event.y - landing.y) > SLOP_PX)
      aim(placeOf(event, LIFT_PX), "drag");
  });
  // The second half of a double click is no new cut.
  frame.addEventListener("click", (event) => !landing && event.detail !== 2 && cut());
  frame.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (!landing) rotate();
  });
  document.addEventListener("keydown", (event) => {
    const isElsewhere =
      !frame.isConnected || document.querySelector("dialog") || event.target instanceof HTMLInputElement;
    if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROW_KEYS[event.key];
    if (arrow) {
      frame.focus();
      nudge(arrow);
    } else if (event.key.toLowerCase() === "r") rotate();
    else if (/^[1-5]$/.test(event.key)) pick(Number(event.key) - 1);
    else if (event.target === frame && ["Enter", " "].includes(event.key)) cut();
    else return;
    event.preventDefault();
  });
}
