import { html } from "./dom.js";

/**
 * Shows a modal dialog. Resolves to the answer that was chosen, or to "" if it was dismissed.
 * @param {string} title
 * @param {string[]} paragraphs
 * @param {string[]} answers
 * @returns {Promise<string>}
 */
export function ask(title, paragraphs, answers) {
  const form = html(
    "form",
    { method: "dialog" },
    html("h2", {}, title),
    ...paragraphs.map((text) => html("p", {}, text)),
    html("div", { class: "buttons" }, ...answers.map((value) => html("button", { value }, value))),
  );
  const dialog = html("dialog", { "aria-label": title }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}
