import { html } from "./dom.js";

/** A screen's own styles come with it, to keep the first load small. @param {string[]} names */
export function loadStyles(...names) {
  const links = names.map((name) =>
    html("link", { rel: "stylesheet", href: `${new URL(`../css/${name}.css`, import.meta.url)}` }),
  );
  document.head.append(...links);
  return Promise.all(links.map((link) => new Promise((resolve) => (link.onload = link.onerror = resolve))));
}
