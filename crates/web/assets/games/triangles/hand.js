/** @import { Vector } from "../../js/geometry.js" */
import { pointerPosition } from "../../js/dom.js";
import { ARROW_KEYS, nearestIndex, nextIndexInDirection } from "../../js/geometry.js";

/** How far from a point a touch still means it, in the picture's units: about a fingertip. */
const REACH = 28;

/**
 * The line that the player is in the middle of drawing.
 * @typedef {object} Hand
 * @property {number} [from] The point that it starts at.
 * @property {number} [over] The point under the pointer or the keyboard's cursor.
 * @property {Vector} [tip] Where its loose end is.
 */

/**
 * Turns drags, pairs of taps and keys into lines.
 * @param {Hand} hand
 * @param {{frame: HTMLElement, picture: SVGSVGElement, places: Vector[]}} board
 * @param {{changed: () => void, join: (from: number, to: number) => void}} listener
 */
export function followHand(hand, { frame, picture, places }, { changed, join }) {
  /** Starts a line at the point under the hand, ends it there, or lets go of it. */
  function choose() {
    const { from, over } = hand;
    hand.from = from === undefined ? over : undefined;
    changed();
    if (from !== undefined && over !== undefined && from !== over) join(from, over);
  }

  /** @param {PointerEvent} event */
  function track(event) {
    const { x, y } = pointerPosition(picture, event);
    hand.tip = [x, y];
    hand.over = nearestIndex(places, hand.tip, REACH);
    changed();
  }

  frame.addEventListener("pointermove", track);
  frame.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    frame.setPointerCapture(event.pointerId);
    track(event);
    choose();
  });
  frame.addEventListener("pointerup", (event) => {
    track(event);
    if (hand.from !== undefined && hand.over !== hand.from) choose();
  });
  frame.addEventListener("pointerleave", () => {
    hand.over = hand.tip = undefined;
    changed();
  });
  frame.addEventListener("keydown", (event) => {
    const arrow = ARROW_KEYS[event.key];
    if (arrow)
      hand.over = hand.over === undefined ? 0 : (nextIndexInDirection(places, places[hand.over], arrow) ?? hand.over);
    else if (event.key === "Escape") hand.from = undefined;
    else if (["Enter", " "].includes(event.key)) choose();
    else return;
    event.preventDefault();
    changed();
  });
}
