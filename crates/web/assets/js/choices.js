/** @import { Catalog, GameKind } from "../../types/app.js" */
import { html } from "./dom.js";
import { capitalised } from "./words.js";

/**
 * @typedef {object} RadioGroup
 * @property {string} name
 * @property {string} label
 * @property {[value: string, label: string][]} values
 * @property {string} initial
 */

/**
 * A radio button that is dressed as its content.
 * @param {string} name
 * @param {string} value
 * @param {boolean} checked
 * @param {(Node | string)[]} content
 */
export function option(name, value, checked, ...content) {
  return html("label", { class: "radio-option" }, ...content, html("input", { type: "radio", name, value, checked }));
}

/** @param {RadioGroup} choice @param {string} [chosen] */
export function choiceRow({ name, label, values, initial }, chosen) {
  const current = values.some(([value]) => value === chosen) ? chosen : initial;
  const segments = values.map(([value, text]) => option(name, value, value === current, text));
  return html(
    "div",
    { class: `radio-group ${name}`, role: "radiogroup", "aria-label": label },
    html("span", {}, label),
    html("div", { class: "segments" }, ...segments),
  );
}

/**
 * The levels, and the user's own bots that play a game.
 * @param {Catalog} catalog
 * @param {GameKind} game
 * @returns {RadioGroup["values"]}
 */
export function computers({ levels, bots }, game) {
  /** @type {RadioGroup["values"]} */
  const own = bots.filter(({ games }) => games.includes(game)).map(({ name }) => [`bot:${name}`, name]);
  return [...levels.map((level) => /** @type {[string, string]} */ ([level, capitalised(level)])), ...own];
}
