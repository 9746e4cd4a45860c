// Turns gestures and keys into events for the state machine in `cut-input.js`.

/** @import { Vector } from "../../js/geometry.js" */
/** @import { Gesture } from "../../js/gestures.js" */
/** @import { CutEvent } from "./cut-input.js" */
import { toPicture } from "../../js/dom.js";
import { ARROW_KEYS } from "../../js/geometry.js";
import { watchGestures, watchKeys } from "../../js/gestures.js";
import { CELL_SIZE } from "./outline.js";

/**
 * @typedef {object} CuttingActions
 * @property {(event: CutEvent) => void} send
 * @property {(at?: Vector) => void} confirm Cuts if a piece is ready, at the place of any click. Otherwise it shows the piece.
 */

/**
 * A touch never cuts: it only moves the piece. Gives a function that cancels the gesture under way.
 * @param {HTMLElement} frame
 * @param {SVGSVGElement} picture
 * @param {boolean} canZoom
 * @param {CuttingActions} actions
 */
export function bindPointer(frame, picture, canZoom, { send, confirm }) {
  /** @param {Vector} position @returns {Vector} */
  function inCells(position) {
    const [x, y] = toPicture(picture, position);
    return [x / CELL_SIZE, y / CELL_SIZE];
  }

  /** @param {{previous: Vector, at: Vector}} gesture @returns {{at: Vector, offset: Vector}} */
  function movement(gesture) {
    const [previous, at] = [inCells(gesture.previous), inCells(gesture.at)];
    return { at, offset: [at[0] - previous[0], at[1] - previous[1]] };
  }

  /** @param {Gesture} gesture */
  function onGesture(gesture) {
    switch (gesture.type) {
      case "hover":
        return send({ type: "hover", at: inCells(gesture.at), time: gesture.time });
      case "leave":
        return send(gesture);
      case "tap":
        if (!gesture.isMouse) return send({ type: "touch", at: inCells(gesture.at) });
        return gesture.isRepeat ? undefined : confirm(inCells(gesture.at));
      case "drag":
        return send({ type: gesture.isMouse ? "pan" : "carry", ...movement(gesture) });
      case "pinch":
        return send({ type: "pinch", ...movement(gesture), scale: gesture.scale });
      case "drop":
      case "cancel":
        return send({ type: "release" });
    }
  }

  const cancelGesture = watchGestures(frame, onGesture, canZoom);
  frame.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse" && event.button === 2) send({ type: "rotate" });
  });
  return cancelGesture;
}

/**
 * The cutter whose size has just been typed, or begun. It is -1 if there is none.
 * @param {number[]} sizes
 * @param {string} typed The last two digits.
 */
function cutterTyped(sizes, typed) {
  const whole = sizes.findIndex((size) => typed.endsWith(String(size)));
  return whole >= 0 ? whole : sizes.findIndex((size) => String(size).startsWith(typed.slice(-1)));
}

/**
 * @param {HTMLElement} frame
 * @param {number[]} sizes The cutters'.
 * @param {CuttingActions & {isInPlay: () => boolean}} actions
 */
export function bindKeyboard(frame, sizes, { send, confirm, isInPlay }) {
  let typed = "";

  /** @param {string} digit */
  function typeDigit(digit) {
    typed = typed.slice(-1) + digit;
    const cutter = cutterTyped(sizes, typed);
    if (cutter >= 0) send({ type: "pick", cutter });
  }

  watchKeys(frame, isInPlay, ({ key }) => {
    const direction = ARROW_KEYS[key];
    if (direction) send({ type: "step", direction });
    else if (key.toLowerCase() === "r") send({ type: "rotate" });
    else if (/^\d$/.test(key)) typeDigit(key);
    else if (["Enter", " "].includes(key)) confirm();
    else return false;
    return true;
  });
}
