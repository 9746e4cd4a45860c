// Double taps and double clicks. The second press lands on whatever the first has put there, which nobody aimed at.

/** @import { Vector } from "./geometry.js" */
import { distance } from "./geometry.js";

/** A press this soon after the last one ended, and this near to it, repeats it. */
export const REPEAT_MS = 700;
const REPEAT_PX = 24;
/** The first press may have opened this page. */
const STORAGE_KEY = "last press";

/** @type {{at: Vector, time: number, control?: Element | null} | undefined} */
let last;
let repeats = false;

/** Whether the latest press repeats the one before it. */
export const isRepeat = () => repeats;

/** @param {PointerEvent} event */
function pressOf({ clientX, clientY, timeStamp, target }) {
  const control = target instanceof Element ? target.closest("button, a") : null;
  return { at: /** @type {Vector} */ ([clientX, clientY]), time: performance.timeOrigin + timeStamp, control };
}

/** From now on, a repeat presses only the control that the first press did, and not even that if it has the class `once`. */
export function watchRepeats() {
  let isUnaimed = false;
  /** @type {Vector} */
  let landing = [0, 0];
  /** @param {PointerEvent} event */
  function onDown(event) {
    const { at, time, control } = pressOf(event);
    landing = at;
    repeats = Boolean(last && time - last.time < REPEAT_MS && distance(at, last.at) < REPEAT_PX);
    isUnaimed = repeats && Boolean(control) && (control !== last?.control || Boolean(control?.matches(".once")));
  }
  /** Neither a drag nor a right click is half of a double tap. @param {PointerEvent} event */
  function onUp(event) {
    const press = pressOf(event);
    last = event.button === 0 && distance(press.at, landing) < REPEAT_PX ? { ...press, at: landing } : undefined;
  }
  /** A key's click has no `detail`. @param {MouseEvent} event */
  function onClick(event) {
    if (!isUnaimed || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("pointerdown", onDown, { capture: true });
  addEventListener("pointerup", onUp, { capture: true });
  addEventListener("click", onClick, { capture: true });
  // A browser may refuse this storage.
  try {
    last = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
    addEventListener(
      "pagehide",
      () => last && sessionStorage.setItem(STORAGE_KEY, JSON.stringify(last, ["at", "time"])),
    );
  } catch {}
}
