// Turns gestures and keys into events for the state machine in `line-input.js`.

/** @import { Vector } from "../../js/geometry.js" */
/** @import { Gesture } from "../../js/gestures.js" */
/** @import { LineEvent } from "./line-input.js" */
import { ARROW_KEYS, nextIndexInDirection } from "../../js/geometry.js";
import { watchGestures, watchKeys } from "../../js/gestures.js";
import { REPEAT_MS } from "../../js/repeats.js";
import { aimAt, pointSlidTo } from "./aim.js";

/**
 * @typedef {object} Pointer
 * @property {number} [hovered] The point under the pointer or the keyboard's cursor.
 * @property {number} [draggedFrom] The point at which a drag began.
 * @property {Vector} [at] In the window's pixels.
 */

/**
 * @param {HTMLElement} frame
 * @param {() => Vector[]} getPositions The points', in the window's pixels.
 * @param {{send: (event: LineEvent) => void, isAsking: () => boolean, isInPlay: () => boolean, onChange: () => void}} board
 */
export function bindInput(frame, getPositions, { send, isAsking, isInPlay, onChange }) {
  /** @type {Pointer} */
  const pointer = {};
  /** @type {{point?: number, time: number}} */
  let lastPick = { time: 0 };

  /** @param {Vector} at */
  const aim = (at) => aimAt(getPositions(), at);

  /** @param {Gesture} gesture */
  function onGesture(gesture) {
    const isPointing = gesture.type === "hover" || gesture.type === "press" || gesture.type === "drag";
    pointer.at = isPointing ? gesture.at : undefined;
    pointer.hovered = pointer.at && aim(pointer.at).points[0];
    pointer.draggedFrom = gesture.type === "drag" ? aim(gesture.start).points[0] : undefined;
    if (gesture.type === "drag" || gesture.type === "cancel") send({ type: "reset" });
    if (gesture.type === "drop") send({ type: "drop", from: aim(gesture.start), to: aim(gesture.at) });
    if (gesture.type === "tap") {
      const { at, liftedAt, isRepeat, time } = gesture;
      send({ type: "tap", aim: aim(at), slidTo: pointSlidTo(getPositions(), at, liftedAt), isRepeat, time });
    }
    onChange();
  }

  /** @param {Vector} direction */
  function moveCursor(direction) {
    const [{ hovered }, positions] = [pointer, getPositions()];
    if (isAsking()) send({ type: "reset" });
    if (hovered === undefined) pointer.hovered = 0;
    else pointer.hovered = nextIndexInDirection(positions, positions[hovered], direction) ?? hovered;
  }

  /** @param {number} time */
  function pick(time) {
    const point = pointer.hovered;
    const isRepeat = point === lastPick.point && time - lastPick.time < REPEAT_MS;
    lastPick = { point, time };
    if (isAsking()) return isRepeat ? undefined : send({ type: "confirm" });
    if (point !== undefined) send({ type: "tap", aim: { points: [point], isLoose: false }, isRepeat, time });
  }

  watchKeys(frame, isInPlay, (event) => {
    const direction = ARROW_KEYS[event.key];
    if (direction) moveCursor(direction);
    else if (event.key === "Escape") send({ type: "reset" });
    else if (["Enter", " "].includes(event.key)) pick(event.timeStamp);
    else return false;
    onChange();
    return true;
  });
  return { pointer, cancelGesture: watchGestures(frame, onGesture) };
}
