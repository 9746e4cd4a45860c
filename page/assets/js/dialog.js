import { html } from "./dom.js";

/**
 * Shows a modal dialog. Resolves to the label of the button that closed it, or to "" if it was dismissed.
 * @param {string} title
 * @param {(string | Node)[]} content Each string is a paragraph.
 * @param {string[]} buttonLabels
 * @returns {Promise<string>}
 */
export function showDialog(title, content, buttonLabels) {
  const form = html(
    "form",
    { method: "dialog" },
    html("h2", {}, title),
    ...content.map((part) => (typeof part === "string" ? html("p", {}, part) : part)),
    html("div", { class: "buttons" }, ...buttonLabels.map((label) => html("button", { value: label }, label))),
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
