// The state machine that turns a player's gestures into lines. Only a finished tap or drop can draw one.

/**
 * `drawn` is `idle`, just after a line: the second half of a double tap is ignored there.
 * @typedef {{name: "idle" | "drawn"} | {name: "selected" | "dragging", start: number}} LineInput
 */

/**
 * `point` is the one under the pointer, if any is.
 * @typedef {{type: "tap", point?: number, isSecond?: boolean}
 *   | {type: "startDrag" | "drop", point?: number}
 *   | {type: "reset"}} LineEvent
 */

/** @type {LineInput} */
export const IDLE = { name: "idle" };

/**
 * The next state, and the line that the event completes, if it does.
 * @param {LineInput} input
 * @param {LineEvent} event
 * @returns {{input: LineInput, line?: [number, number]}}
 */
export function nextLineInput(input, event) {
  if (event.type === "reset" || event.point === undefined) return { input: IDLE };
  const { point } = event;
  switch (event.type) {
    case "startDrag":
      return { input: { name: "dragging", start: point } };
    case "drop":
      if (input.name !== "dragging") return { input: IDLE };
      if (input.start === point) return { input: { name: "selected", start: point } };
      return { input: IDLE, line: [input.start, point] };
    case "tap":
      if (input.name === "drawn" && event.isSecond) return { input };
      if (input.name !== "selected") return { input: { name: "selected", start: point } };
      if (input.start === point) return { input: IDLE };
      return { input: { name: "drawn" }, line: [input.start, point] };
  }
}
