import { html } from "./dom.js";

/** @typedef {[value: string, label: string]} RadioOption */

/**
 * @typedef {object} RadioGroup
 * @property {string} name
 * @property {string} label
 * @property {RadioOption[]} options
 * @property {string} defaultValue
 */

/**
 * A radio button whose label is all that shows.
 * @param {string} name
 * @param {string} value
 * @param {boolean} checked
 * @param {(Node | string)[]} content
 */
export function radioButton(name, value, checked, ...content) {
  return html("label", { class: "radio-option" }, ...content, html("input", { type: "radio", name, value, checked }));
}

/** @param {RadioGroup} group @param {string} [savedValue] It is checked if it is still one of the options. */
export function radioGroup({ name, label, options, defaultValue }, savedValue) {
  const checkedValue = options.some(([value]) => value === savedValue) ? savedValue : defaultValue;
  const buttons = options.map(([value, text]) => radioButton(name, value, value === checkedValue, text));
  return html(
    "div",
    { class: `radio-group ${name}`, role: "radiogroup", "aria-label": label },
    html("span", {}, label),
    html("div", { class: "segments" }, ...buttons),
  );
}

/**
 * A row like a radio group's, for a value that is typed.
 * @param {string} label
 * @param {Record<string, string | number | boolean> & {name: string, value: string}} attributes
 */
export const inputRow = (label, attributes) =>
  html("label", { class: "radio-group" }, html("span", {}, label), html("input", { required: true, ...attributes }));
