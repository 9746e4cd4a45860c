/** @import { Vector } from "./geometry.js" */

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * Strings among the children become text, never markup.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "boolean") element.toggleAttribute(name, value);
    else element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Node[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return populate(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Node | string} content
 * @param {() => void} onClick
 * @param {Attributes} attributes
 */
export function button(content, onClick, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, content);
  element.addEventListener("click", () => {
    if (element.ariaDisabled !== "true") onClick();
  });
  return element;
}

/** @param {string} label @param {() => void} onClick */
export const quietButton = (label, onClick) => button(label, onClick, { class: "quiet" });

/**
 * The focusable element around a board's picture. Its role makes screen readers pass keys through.
 * @param {string} label
 * @param {SVGElement} picture
 */
export function boardFrame(label, picture) {
  return html("div", { class: "board", tabindex: 0, role: "application", "aria-label": label }, picture);
}

/** @param {HTMLElement} boardArea */
export const boardIn = (boardArea) => boardArea.querySelector('[tabindex="0"]');

/**
 * A position in the window, in the coordinates of an SVG picture.
 * @param {SVGGraphicsElement} picture
 * @param {Vector} position
 * @returns {Vector}
 */
export function toPicture(picture, position) {
  const { x, y } = new DOMPoint(...position).matrixTransform(picture.getScreenCTM()?.inverse());
  return [x, y];
}

/** A control that is removed or hidden leaves the keyboard with no focus. @param {Element | null | undefined} element */
export function focusIfLost(element) {
  const { activeElement, body } = document;
  const isLost = activeElement === body || activeElement?.closest("[hidden]");
  if (isLost && element instanceof HTMLElement) element.focus({ preventScroll: true });
}

/** Fills the right side of the page's header. @param {Node[]} actions */
export function setHeaderActions(...actions) {
  byId("actions").replaceChildren(...actions);
}

/**
 * Gives a parent one child for each item. Children that still match their items stay, so that only new ones animate.
 * @template Item
 * @param {Element} parent
 * @param {Item[]} items
 * @param {(item: Item) => Element} createChild
 */
export function syncChildren(parent, items, createChild) {
  const keys = items.map((item) => JSON.stringify(item));
  const children = [...parent.children];
  const firstStale = children.findIndex((child, index) => child.getAttribute("data-key") !== keys[index]);
  const keptCount = firstStale < 0 ? children.length : firstStale;
  for (const child of children.slice(keptCount)) child.remove();
  for (let index = keptCount; index < items.length; index++) {
    const child = createChild(items[index]);
    child.setAttribute("data-key", keys[index]);
    parent.append(child);
  }
}

/**
 * Uses `aria-disabled`, because `disabled` would take the keyboard focus away.
 * @param {HTMLElement} control
 * @param {boolean} isEnabled
 */
export function setEnabled(control, isEnabled) {
  control.ariaDisabled = String(!isEnabled);
}

/** An element that the page's HTML has. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
