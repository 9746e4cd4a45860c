/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * Strings among the children become text, never markup.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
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
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Node[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Node | string} content
 * @param {() => void} action
 * @param {Attributes} attributes
 */
export function button(content, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, content);
  element.addEventListener("click", () => element.ariaDisabled === "true" || action());
  return element;
}

/**
 * A board that takes the keyboard's focus and handles its own keys.
 * @param {string} label
 * @param {SVGElement} picture
 */
export function boardFrame(label, picture) {
  return html("div", { class: "board", tabindex: 0, role: "application", "aria-label": label }, picture);
}

/**
 * Where a pointer is, in a picture's own units.
 * @param {SVGSVGElement} picture
 * @param {{clientX: number, clientY: number}} event
 */
export function pointerIn(picture, event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM()?.inverse());
}

/** Fills the masthead's right side. @param {(Node | false)[]} actions */
export function setActions(...actions) {
  document.querySelector("#actions")?.replaceChildren(...actions.filter((action) => action !== false));
}

/**
 * Makes a parent show one child for each item, and keeps those that it already has, so that only new ones animate.
 * @template Item
 * @param {Element} parent
 * @param {Item[]} items
 * @param {(item: Item) => Element} draw
 */
export function keepInStep(parent, items, draw) {
  const keys = items.map((item) => JSON.stringify(item));
  const stale = [...parent.children].findIndex((child, index) => child.getAttribute("data-key") !== keys[index]);
  while (stale >= 0 && parent.childElementCount > stale) parent.lastElementChild?.remove();
  for (let index = parent.childElementCount; index < items.length; index++)
    parent.append(fill(draw(items[index]), { "data-key": keys[index] }, []));
}

/** Not `disabled`, which would drop the keyboard's focus. @param {HTMLElement} control @param {boolean} isEnabled */
export function enable(control, isEnabled) {
  control.ariaDisabled = String(!isEnabled);
}
