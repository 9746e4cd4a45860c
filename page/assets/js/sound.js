// Brief sounds and vibration.

import { savedChoices } from "./saved-choices.js";

/** @import { RadioGroup } from "./radio-group.js" */

/** @type {RadioGroup} */
export const SOUND = {
  name: "sound",
  label: "Sound and vibration",
  options: [
    ["on", "On"],
    ["off", "Off"],
  ],
  defaultValue: "on",
};

/** Each one's notes, in semitones above middle C. */
const TUNES = { move: [7], win: [12, 16, 19], loss: [3, -2], promotion: [12, 16, 19, 24, 19, 24] };
const MIDDLE_C_HZ = 261.63;
const NOTE_SECONDS = 0.11;
const VOLUME = 0.12;

/** @type {AudioContext | undefined} */
let context;

const isOn = () => savedChoices().sound !== "off";

// Safari starts a page's sound only within a gesture, and stops it when the page is hidden.
for (const gesture of ["pointerup", "keydown"])
  addEventListener(gesture, () => {
    if (!isOn()) return;
    context ??= new AudioContext();
    context.resume();
  });

/** @param {keyof typeof TUNES} name */
export function playSound(name) {
  if (!isOn() || !context) return;
  navigator.vibrate?.(TUNES[name].flatMap(() => [15, 90]));
  for (const [index, semitones] of TUNES[name].entries()) {
    const [start, end] = [index, index + 2].map((notes) => (context?.currentTime ?? 0) + notes * NOTE_SECONDS);
    const note = new OscillatorNode(context, { type: "triangle", frequency: MIDDLE_C_HZ * 2 ** (semitones / 12) });
    const fading = new GainNode(context);
    fading.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, end);
    note.connect(fading).connect(context.destination);
    note.start(start);
    note.stop(end);
  }
}
