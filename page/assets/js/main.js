// The entry point: shows the screen for the current URL.

import { GAMES } from "../games/index.js";
import * as api from "./api.js";
import { gameOfKind } from "./catalog.js";
import { html } from "./dom.js";
import { formatError } from "./format.js";
import { guestNote } from "./guest-note.js";
import { homeScreen } from "./home/screen.js";
import { watchRepeats } from "./repeats.js";
import { addSeatPatterns } from "./seat-patterns.js";

/** The other screens are imported on demand, to keep the first load small. @param {string} path */
async function screenForPath(path) {
  if (path === "/" && location.hash.startsWith("#game=")) {
    const { linkScreen } = await import("./links/screen.js");
    return linkScreen(GAMES);
  }
  if (path === "/") return homeScreen(GAMES, ...(await Promise.all([api.getCatalog(), api.getProgress()])));
  if (path === "/history") {
    const { historyScreen } = await import("./history/screen.js");
    return historyScreen(GAMES);
  }
  if (path === "/editor") {
    const { editorScreen } = await import("../games/triangles/editor.js");
    return editorScreen();
  }
  const [, section, name, part] = path.split("/");
  if (section === "puzzles") {
    const { puzzleScreen } = await import("./exercise/puzzle.js");
    return puzzleScreen(GAMES, name);
  }
  if (section === "lessons") {
    const { lessonScreen } = await import("./exercise/lesson.js");
    return lessonScreen(GAMES, name, Number(part ?? 0));
  }
  if (section !== "games" || !name) throw new Error("there is no page at this address");

  const state = await api.getState(name);
  const game = gameOfKind(GAMES, state.game);
  if (part !== "review") {
    const { playScreen } = await import("./play/screen.js");
    return playScreen(game, state);
  }
  const { reviewScreen } = await import("./review/screen.js");
  return reviewScreen(game, state);
}

/** A friend has one game and nothing else, so that game is their home. */
const homePath = api.INVITE ? api.backend.screenPath().replace(/\/review$/, "") : "/";

/** @param {unknown} error */
function errorScreen(error) {
  const isHome = api.backend.screenPath() === "/" && !location.search && !location.hash;
  const label = api.INVITE || isHome ? "Try again" : "Choose a game";
  return html(
    "div",
    { class: "home error-screen" },
    html("h1", {}, "Only crumbs here"),
    html("p", {}, formatError(error)),
    api.INVITE && !api.isOutage(error)
      ? html("p", {}, "Your friend may have deleted the game, or the link may be damaged.")
      : "",
    guestNote(),
    html("a", { class: "button primary", href: api.screenUrl(homePath) }, label),
  );
}

/** A held key would press whatever has the focus next, too. @param {KeyboardEvent} event */
function ignoreHeldKey(event) {
  if (!event.repeat || !["Enter", " "].includes(event.key) || event.target instanceof HTMLTextAreaElement) return;
  event.preventDefault();
  event.stopPropagation();
}

addSeatPatterns();
watchRepeats();
// A link that differs from this page only in its fragment loads nothing by itself.
addEventListener("hashchange", () => location.reload());
addEventListener("keydown", ignoreHeldKey, { capture: true });
// A page restored from the back/forward cache would be out of date.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) location.reload();
});
document.querySelector(".brand")?.setAttribute("href", api.screenUrl(homePath));
api.backend
  .start()
  .then(() => screenForPath(api.backend.screenPath()))
  .catch(errorScreen)
  .then((screen) => document.querySelector("#screen")?.replaceChildren(screen));
