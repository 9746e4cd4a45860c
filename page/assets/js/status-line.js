import { html } from "./dom.js";
import { formatError } from "./format.js";

/** @typedef {ReturnType<typeof createStatusLine>} StatusLine */

/** One line for messages and errors. Screen readers announce its changes. */
export function createStatusLine(className = "status") {
  const element = html("p", { class: className, role: "status" });
  return {
    element,
    /** @param {string} text */
    show: (text) => element.replaceChildren(text),
    /** @param {unknown} error */
    showError: (error) => element.replaceChildren(html("span", { class: "error" }, formatError(error))),
  };
}
