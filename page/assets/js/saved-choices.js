// The new-game form's values, from one visit to the next. A browser may refuse to store them, which is no reason not to play.

/** @import { Choices } from "./game-module.js" */

const STORAGE_KEY = "choices";

/** @returns {Choices} */
export function savedChoices() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** A link's board is for one visit only. @param {Choices} choices */
export function saveChoices(choices) {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ ...choices, board: undefined, clearance: undefined }));
  } catch {}
}
