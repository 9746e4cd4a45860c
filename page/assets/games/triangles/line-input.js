// The state machine that turns a player's gestures into lines.
//
// It draws a line only if the gestures can mean nothing else. Otherwise it shows what they may mean, and asks.

/** @import { Vector } from "../../js/geometry.js" */
import { distance } from "../../js/geometry.js";
import { SLOP } from "../../js/gestures.js";

/** @typedef {[from: number, to: number]} Line */

/**
 * Where a gesture landed or ended.
 * @typedef {object} Aim
 * @property {Vector} [at] In the window's pixels. A key has no such place.
 * @property {number[]} points Those that it may mean, from the nearest.
 * @property {boolean} isLoose Whether it may also mean none of them.
 */

/**
 * An `unsure` start may or may not be meant as one, as with the second half of a double tap. It is not shown, and soon expires.
 * While `asking`, the first of `lines` is shown, and `start` is where the last tap landed.
 * @typedef {{name: "idle"}
 *   | {name: "selected", start: Aim}
 *   | {name: "unsure", start: Aim, since: number}
 *   | {name: "asking", start: Aim, lines: Line[]}} LineInput
 */

/**
 * A tap that `slidTo` another point may be a short drag. A `turn` is any new position.
 * @typedef {{type: "tap", aim: Aim, slidTo?: number, isRepeat: boolean, time: number}} Tap
 * @typedef {Tap
 *   | {type: "drop", from: Aim, to: Aim}
 *   | {type: "turn", time: number}
 *   | {type: "confirm" | "other" | "reset"}} LineEvent
 */

/** The next state, and the line to play or to refuse. @typedef {{input: LineInput, line?: Line}} Outcome */

const UNSURE_MS = 2000;

/** @type {LineInput} */
export const IDLE = { name: "idle" };

/** @param {Aim} from @param {Aim} to @returns {Line[]} */
const linesBetween = (from, to) =>
  from.points.flatMap((a) => to.points.filter((b) => a !== b).map((b) => /** @type {Line} */ ([a, b])));

/** @param {Aim} a @param {Aim} b */
const isAtSamePlace = (a, b) => Boolean(a.at && b.at && distance(a.at, b.at) <= SLOP);

/** @param {Line} a @param {Line} b */
export const isSameLine = (a, b) => a.includes(b[0]) && a.includes(b[1]);

/**
 * Draws the likeliest reading if it is the only legal one and nothing else is in doubt. Undefined if none is legal.
 * @param {Line[]} readings From the likeliest.
 * @param {Line[]} legal
 * @param {{start: Aim, isInDoubt: boolean}} gesture
 * @returns {Outcome | undefined}
 */
function drawOrAsk(readings, legal, { start, isInDoubt }) {
  const isFirst = (/** @type {Line} */ line) => readings.find((it) => isSameLine(it, line)) === line;
  const lines = readings.filter((line) => isFirst(line) && legal.some((it) => isSameLine(it, line)));
  if (lines.length === 0) return undefined;
  const isClear = !isInDoubt && lines.length === 1 && lines[0] === readings[0];
  return isClear ? { input: IDLE, line: lines[0] } : { input: { name: "asking", start, lines } };
}

/** @param {LineInput} input @param {Tap} tap @param {Line[]} legal @returns {Outcome} */
function afterTap(input, { aim, slidTo, isRepeat, time }, legal) {
  if (aim.points.length === 0) return { input: IDLE };
  const hasExpired = input.name === "unsure" && time - input.since > UNSURE_MS;
  const start = input.name === "idle" || hasExpired ? undefined : input.start;
  const isOnStart = aim.points[0] === start?.points[0];
  if (input.name === "asking" && isOnStart && isRepeat) return { input };

  const joins = start ? linesBetween(start, aim) : [];
  /** @type {Line[]} */
  const drags = slidTo === undefined ? [] : [[aim.points[0], slidTo]];
  const mayBeSecondTry = start && isAtSamePlace(start, aim);
  const isClearSecondTap = input.name === "selected" && !input.start.isLoose && !mayBeSecondTry;
  const isInDoubt = !isClearSecondTap || isOnStart || aim.isLoose || drags.length > 0;
  const outcome = drawOrAsk([...joins, ...drags], legal, { start: aim, isInDoubt });
  if (outcome) return outcome;
  if (isClearSecondTap && !isOnStart) return { input: IDLE, line: joins[0] };
  // Two quick taps on a point may be a double tap, or a change of mind.
  if (input.name === "selected" && isOnStart && isRepeat)
    return { input: { ...input, start: { ...aim, isLoose: true } } };
  if (isRepeat || drags.length > 0 || (start && !isOnStart))
    return { input: { name: "unsure", start: aim, since: time } };
  return { input: input.name === "selected" ? IDLE : { name: "selected", start: aim } };
}

/** @param {Aim} from @param {Aim} to @param {Line[]} legal @returns {Outcome} */
function afterDrop(from, to, legal) {
  const readings = from.points[0] === to.points[0] ? [] : linesBetween(from, to);
  // A drag that comes back to where it began is being called off, even if a neighbour is nearer.
  const isInDoubt = from.isLoose || to.isLoose || isAtSamePlace(from, to);
  return drawOrAsk(readings, legal, { start: to, isInDoubt }) ?? { input: IDLE, line: readings[0] };
}

/**
 * @param {LineInput} input
 * @param {LineEvent} event
 * @param {Line[]} legal There are none out of turn.
 * @returns {Outcome}
 */
export function nextLineInput(input, event, legal) {
  switch (event.type) {
    case "tap":
      return afterTap(input, event, legal);
    case "drop":
      return afterDrop(event.from, event.to, legal);
    // A line may have been begun a moment too early.
    case "turn":
      if (input.name === "selected") return { input: { ...input, name: "unsure", since: event.time } };
      return { input: input.name === "unsure" ? input : IDLE };
    case "confirm":
      return { input: IDLE, line: input.name === "asking" ? input.lines[0] : undefined };
    case "other":
      return {
        input: input.name === "asking" ? { ...input, lines: [...input.lines.slice(1), input.lines[0]] } : input,
      };
    case "reset":
      return { input: IDLE };
  }
}
