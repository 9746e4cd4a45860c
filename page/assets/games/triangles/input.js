// Finds the points that gestures and keys mean, for the state machine in `line-input.js`.

/** @import { Vector } from "../../js/geometry.js" */
/** @import { Gesture } from "../../js/gestures.js" */
/** @import { LineEvent, LineInput } from "./line-input.js" */
import { toPicture } from "../../js/dom.js";
import { ARROW_KEYS, distance, nearestIndex, nextIndexInDirection } from "../../js/geometry.js";
import { watchGestures } from "../../js/gestures.js";
import { IDLE, nextLineInput } from "./line-input.js";

/** A pointer this near a point is on it. In SVG units, and about a fingertip. */
const HIT_RADIUS = 28;
/** A shorter drag is a tap that slid, even if it slid onto another point. In pixels. */
const SHORTEST_DRAG = 20;

/**
 * The line that the player is in the middle of drawing.
 * @typedef {object} PendingLine
 * @property {LineInput} input
 * @property {number} [hovered] The point under the pointer or the keyboard's cursor.
 * @property {Vector} [pointer] The pointer's position.
 */

/**
 * @param {{frame: HTMLElement, picture: SVGSVGElement, positions: Vector[]}} board
 * @param {{onChange: () => void, onLine: (from: number, to: number) => void}} listeners
 */
export function bindInput({ frame, picture, positions }, { onChange, onLine }) {
  /** @type {PendingLine} */
  const pending = { input: IDLE };

  /** @param {LineEvent} event */
  function send(event) {
    const { input, line } = nextLineInput(pending.input, event);
    pending.input = input;
    if (line) onLine(...line);
  }

  /** @param {Vector} [at] In the window's pixels. */
  function pointAt(at) {
    pending.pointer = at && toPicture(picture, at);
    pending.hovered = pending.pointer && nearestIndex(positions, pending.pointer, HIT_RADIUS);
  }

  /** A tap or a drop means the point that was on show, wherever the pointer was lifted. @param {Gesture} gesture */
  function onGesture(gesture) {
    switch (gesture.type) {
      case "hover":
      case "press":
        pointAt(gesture.at);
        break;
      case "drag":
        if (gesture.previous === gesture.start) send({ type: "startDrag", point: pending.hovered });
        pointAt(distance(gesture.start, gesture.at) < SHORTEST_DRAG ? gesture.start : gesture.at);
        break;
      case "tap":
        send({ type: "tap", point: pending.hovered, isSecond: gesture.isSecond });
        break;
      case "drop":
        send({ type: "drop", point: pending.hovered });
        break;
      case "cancel":
        send({ type: "reset" });
        pointAt();
        break;
      case "leave":
        pointAt();
    }
    onChange();
  }

  /** @param {Vector} direction */
  function moveCursor(direction) {
    const { hovered } = pending;
    if (hovered === undefined) pending.hovered = "start" in pending.input ? pending.input.start : 0;
    else pending.hovered = nextIndexInDirection(positions, positions[hovered], direction) ?? hovered;
  }

  const cancelGesture = watchGestures(frame, onGesture);
  frame.addEventListener("keydown", (event) => {
    const direction = ARROW_KEYS[event.key];
    if (direction) moveCursor(direction);
    else if (event.key === "Escape") reset();
    else if (["Enter", " "].includes(event.key)) send({ type: "tap", point: pending.hovered });
    else return;
    event.preventDefault();
    onChange();
  });

  /** Forgets any line that has been begun. */
  function reset() {
    cancelGesture();
    if ("start" in pending.input) send({ type: "reset" });
  }

  return { pending, reset };
}
