import { button, html, ignoreTapsBriefly } from "./dom.js";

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
  ignoreTapsBriefly(form);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/** @param {string} title @param {string} text @param {string} link */
export function showLinkDialog(title, text, link) {
  const field = html("input", { readonly: true, value: link, "aria-label": "Link" });
  const copyButton = button("Copy", () => {
    field.select();
    // `navigator.clipboard` needs HTTPS, which a home network doesn't have.
    if (document.execCommand("copy")) copyButton.textContent = "Copied";
  });
  return showDialog(title, [text, html("div", { class: "link-field" }, field, copyButton)], ["Done"]);
}
