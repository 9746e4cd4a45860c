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
    return historyScreen(GAMES, await api.getCatalog());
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

/** @param {unknown} error */
function errorScreen(error) {
  return html(
    "div",
    { class: "home error-screen" },
    html("h1", {}, "Only crumbs here"),
    html("p", {}, formatError(error)),
    html("a", { class: "button primary", href: "/" }, "Choose a game"),
  );
}

/** The server has put the key in a cookie. Left in the URL, it could be shared by accident. */
function removeAccessKeyFromUrl() {
  const url = new URL(location.href);
  url.searchParams.delete("key");
  history.replaceState(null, "", url);
}

removeAccessKeyFromUrl();
// A page restored from the back/forward cache would be out of date.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) location.reload();
});
const screen = await screenForPath(location.pathname).catch(errorScreen);
document.querySelector("#screen")?.replaceChildren(screen);
