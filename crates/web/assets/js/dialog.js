/** @import { GameModule } from "./game-module.js" */
import { button, html } from "./dom.js";

/**
 * Shows a modal dialog. Resolves to the answer that was chosen, or to "" if it was dismissed.
 * @param {string} title
 * @param {(string | Node)[]} content Each string is a paragraph.
 * @param {string[]} answers
 * @returns {Promise<string>}
 */
export function ask(title, content, answers) {
  const form = html(
    "form",
    { method: "dialog" },
    html("h2", {}, title),
    ...content.map((part) => (typeof part === "string" ? html("p", {}, part) : part)),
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

/** @param {string} title @param {string} text @param {string} link */
export function offerLink(title, text, link) {
  const field = html("input", { readonly: true, value: link, "aria-label": "Link" });
  const copy = button("Copy", () => {
    field.select();
    // The newer way needs HTTPS, which a home network doesn't have.
    if (document.execCommand("copy")) copy.textContent = "Copied";
  });
  return ask(title, [text, html("div", { class: "link-field" }, field, copy)], ["Done"]);
}

/** The rules in three pictures. @param {GameModule} game */
export function lessons(game) {
  const items = game.illustratedRules().map(([picture, text]) => html("li", {}, picture, html("p", {}, text)));
  return html("ol", { class: "how-to-play", "aria-label": `How to play ${game.kind}` }, ...items);
}
