// What a person has chosen, from one visit to the next. A browser may refuse to store it, which is no reason not to play.

/** @import { Choices } from "./game-module.js" */

const STORAGE_KEY = "choices";

/** Those that the browser refused, which last as long as the page. @type {Choices} */
const unsaved = {};

/** @returns {Choices} */
export function savedChoices() {
  try {
    return { ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}"), ...unsaved };
  } catch {
    return { ...unsaved };
  }
}

/** @param {string} name @param {string} value */
export function saveChoice(name, value) {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ ...savedChoices(), [name]: value }));
  } catch {
    unsaved[name] = value;
  }
}
