// The entry point: shows the screen for the current URL.

import { GAMES } from "../games/index.js";
import * as api from "./api.js";
import { html } from "./dom.js";
import { formatError } from "./format.js";
import { homeScreen } from "./home/screen.js";
import { playScreen } from "./play/screen.js";

/** The less used screens are imported on demand, to keep the first load small. @param {string} path */
async function screenForPath(path) {
  if (path === "/history") {
    const { historyScreen } = await import("./history/screen.js");
    return historyScreen(GAMES);
  }
  if (path === "/editor") {
    const { editorScreen } = await import("../games/triangles/editor.js");
    return editorScreen();
  }
  const [, id, reviewSuffix] = path.match(/^\/games\/([^/]+)(\/review)?$/) ?? [];
  if (!id) return homeScreen(GAMES, await api.getCatalog());

  const state = await api.getState(id);
  const game = GAMES.find(({ kind }) => kind === state.game);
  if (!game) throw new Error(`this page has no board for ${state.game}`);
  if (!reviewSuffix) return playScreen(game, state);
  const { reviewScreen } = await import("./review/screen.js");
  return reviewScreen(game, state);
}

/** A friend has one game and nothing else, so that game is their home. */
const homePath = api.INVITE ? api.screenPath().replace(/\/review$/, "") : "/";

/** @param {unknown} error */
function errorScreen(error) {
  const label = api.INVITE || (api.screenPath() === "/" && !location.search) ? "Try again" : "Choose a game";
  return html(
    "div",
    { class: "home error-screen" },
    html("h1", {}, "Only crumbs here"),
    html("p", {}, formatError(error)),
    api.INVITE && !api.isOutage(error) ? html("p", {}, "The link may be damaged. Ask your friend for it again.") : "",
    html("a", { class: "button primary", href: api.screenUrl(homePath) }, label),
  );
}

/** A held key would press whatever has the focus next, too. @param {KeyboardEvent} event */
function ignoreHeldKey(event) {
  if (!event.repeat || !["Enter", " "].includes(event.key) || event.target instanceof HTMLTextAreaElement) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("keydown", ignoreHeldKey, { capture: true });
// A page restored from the back/forward cache would be out of date.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) location.reload();
});
document.querySelector(".brand")?.setAttribute("href", api.screenUrl(homePath));
api
  .start()
  .then(() => screenForPath(api.screenPath()))
  .catch(errorScreen)
  .then((screen) => document.querySelector("#screen")?.replaceChildren(screen));
