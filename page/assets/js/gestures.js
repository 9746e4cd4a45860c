// Turns a board's pointer events into gestures, and brings it its keys. Nothing here makes a move: each board's own state machine does that.
//
//   idle ─down→ pressed ─up→ idle: a tap
//               pressed ─moved past the slop→ dragging ─up→ idle: a drop
//               pressed or dragging ─a second finger, anywhere→ pinching ─up→ cancelled
//               any ─the system's cancel, a turned screen, a new position→ cancelled, until the next touch

/** @import { Vector } from "./geometry.js" */
import { distance, midpoint } from "./geometry.js";
import { isRepeat, REPEAT_MS } from "./repeats.js";

/** A pointer that stays this near to where it went down makes a tap, as a finger slides after it lands. In pixels. */
export const SLOP = 16;
/** A mouse at rest wanders by this much. */
const JITTER = 3;
/** A wheel that turns by this many pixels doubles the zoom. */
const WHEEL_PX = 300;

/**
 * Positions are in the window's pixels. A drag or a pinch has moved from `previous` to `at`, since the last of its kind.
 * A tap is `at` the place where it landed. A wheel makes a pinch.
 * @typedef {{type: "hover", at: Vector, time: number}
 *   | {type: "leave", time: number}
 *   | {type: "press", at: Vector}
 *   | {type: "tap", at: Vector, liftedAt: Vector, time: number, isMouse: boolean, isRepeat: boolean}
 *   | {type: "drag", start: Vector, previous: Vector, at: Vector, isMouse: boolean}
 *   | {type: "drop", start: Vector, at: Vector}
 *   | {type: "pinch", previous: Vector, at: Vector, scale: number}
 *   | {type: "cancel"}} Gesture
 */

/**
 * @typedef {{name: "idle"}
 *   | {name: "pressed" | "dragging", id: number, start: Vector, at: Vector}
 *   | {name: "pinching", fingers: Map<number, Vector>}} State
 */

/** @param {MouseEvent} event @returns {Vector} */
const positionOf = (event) => [event.clientX, event.clientY];

/**
 * Gives a function that cancels the gesture under way.
 * @param {HTMLElement} board
 * @param {(gesture: Gesture) => void} onGesture
 * @param {boolean} takesWheel Otherwise the wheel scrolls the page.
 */
export function watchGestures(board, onGesture, takesWheel = false) {
  /** @type {State} */
  let state = { name: "idle" };
  /** Where the mouse clicked, until it leaves that place. Until then it is aiming at nothing new. @type {{at: Vector, time: number} | undefined} */
  let clicked;

  /** @param {State} next */
  function cancel(next = { name: "idle" }) {
    const wasActive = state.name !== "idle";
    state = next;
    if (wasActive) onGesture({ type: "cancel" });
  }

  /** @param {PointerEvent} event */
  function onDown(event) {
    const at = positionOf(event);
    if (!event.isPrimary) {
      if ("id" in state)
        cancel({ name: "pinching", fingers: new Map([[state.id, state.at]]).set(event.pointerId, at) });
      return;
    }
    cancel();
    if (event.button !== 0 || !(event.target instanceof Node) || !board.contains(event.target)) return;
    // Whatever is under the finger may be redrawn, and would take the rest of the gesture with it.
    board.setPointerCapture(event.pointerId);
    state = { name: "pressed", id: event.pointerId, start: at, at };
    onGesture({ type: "press", at });
  }

  /** @param {PointerEvent} event */
  function onMove(event) {
    const [at, isMouse] = [positionOf(event), event.pointerType === "mouse"];
    if (state.name === "pinching") {
      pinch(state.fingers, event.pointerId, at);
    } else if (state.name === "idle") {
      const isOverBoard = event.target instanceof Node && board.contains(event.target);
      const reach = clicked && event.timeStamp - clicked.time < REPEAT_MS ? SLOP : JITTER;
      if (clicked && distance(at, clicked.at) > reach) clicked = undefined;
      if (isMouse && isOverBoard && !event.buttons && !clicked) onGesture({ type: "hover", at, time: event.timeStamp });
    } else if (state.id === event.pointerId && (state.name === "dragging" || distance(at, state.start) > SLOP)) {
      const { start, at: previous } = state;
      state = { ...state, name: "dragging", at };
      onGesture({ type: "drag", start, previous, at, isMouse });
    }
  }

  /** @param {Map<number, Vector>} fingers @param {number} id @param {Vector} moved */
  function pinch(fingers, id, moved) {
    if (!fingers.has(id)) return;
    const [a, b] = fingers.values();
    const [c, d] = fingers.set(id, moved).values();
    const scale = Math.max(distance(c, d), 1) / Math.max(distance(a, b), 1);
    onGesture({ type: "pinch", previous: midpoint(a, b), at: midpoint(c, d), scale });
  }

  /** @param {PointerEvent} event */
  function onUp(event) {
    if (state.name === "pinching") state = { name: "idle" };
    if (state.name === "idle" || state.id !== event.pointerId) return;
    // The last of a quick stroke may come with no move of its own.
    if (state.name === "pressed") onMove(event);
    const { name, start, at } = state;
    state = { name: "idle" };
    if (name === "dragging") return onGesture({ type: "drop", start, at });
    const [liftedAt, isMouse] = [positionOf(event), event.pointerType === "mouse"];
    clicked = { at: liftedAt, time: event.timeStamp };
    onGesture({ type: "tap", at: start, liftedAt, time: event.timeStamp, isMouse, isRepeat: isRepeat() });
  }

  /** @param {WheelEvent} event */
  function onWheel(event) {
    event.preventDefault();
    const at = positionOf(event);
    if (state.name === "idle") onGesture({ type: "pinch", previous: at, at, scale: 2 ** (-event.deltaY / WHEEL_PX) });
  }

  addEventListener("pointerdown", onDown);
  addEventListener("pointermove", onMove);
  addEventListener("pointerup", onUp);
  for (const type of ["pointercancel", "resize", "blur"]) addEventListener(type, () => cancel());
  board.addEventListener("pointerleave", ({ timeStamp }) => onGesture({ type: "leave", time: timeStamp }));
  if (takesWheel) board.addEventListener("wheel", onWheel, { passive: false });
  // Chromium takes a quick drag for a fling, even where nothing scrolls, and spends the next tap on stopping it.
  for (const type of ["contextmenu", "touchmove"])
    board.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  return () => cancel();
}

/**
 * Gives a function that cancels the tap under way on a button, for when the move that it would make changes.
 * @param {HTMLElement} button
 */
export function watchTaps(button) {
  let isCancelled = false;
  addEventListener("pointerdown", () => (isCancelled = false));
  // A key's click has no `detail`.
  button.addEventListener("click", (event) => isCancelled && event.detail && event.stopImmediatePropagation(), true);
  return () => (isCancelled = true);
}

/**
 * Listens on the whole document, and gives the board the focus with any key that it takes. So the next Enter is the board's too.
 * @param {HTMLElement} board
 * @param {() => boolean} isInPlay Otherwise the keys scroll the page.
 * @param {(event: KeyboardEvent) => boolean} onKey It says whether it took the key.
 */
export function watchKeys(board, isInPlay, onKey) {
  document.addEventListener("keydown", (event) => {
    const { target, key, ctrlKey, metaKey, altKey } = event;
    const isForControl = target instanceof HTMLInputElement || (target !== board && ["Enter", " "].includes(key));
    if (!board.isConnected || document.querySelector("dialog") || isForControl || ctrlKey || metaKey || altKey) return;
    if (!isInPlay() || !onKey(event)) return;
    event.preventDefault();
    board.focus({ preventScroll: true });
  });
}
