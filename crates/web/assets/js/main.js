import { GAMES } from "../games/index.js";
import * as api from "./api.js";
import { html } from "./dom.js";
import { homeScreen } from "./home.js";
import { tableScreen } from "./table.js";
import { explained } from "./words.js";

/** @param {string} path */
async function screenAt(path) {
  if (path === "/history") return (await import("./history.js")).historyScreen(GAMES, await api.catalog());
  if (path === "/editor") return (await import("../games/triangles/editor.js")).editorScreen();
  const [, id, review] = path.match(/^\/games\/([^/]+)(\/review)?$/) ?? [];
  if (!id) return homeScreen(GAMES, await api.catalog());
  const state = await api.load(id);
  const game = GAMES.find(({ kind }) => kind === state.game);
  if (!game) throw new Error(`this page has no board for ${state.game}`);
  return review ? (await import("./review/screen.js")).reviewScreen(game, state) : tableScreen(game, state);
}

/** @param {unknown} error */
function troubleScreen(error) {
  return html(
    "div",
    { class: "home error-screen" },
    html("h1", {}, "Only crumbs here"),
    html("p", {}, explained(error)),
    html("a", { class: "button primary", href: "/" }, "Choose a game"),
  );
}

// The server has put the access key in a cookie, and it shouldn't linger where it could be shared.
const address = new URL(location.href);
address.searchParams.delete("key");
history.replaceState(null, "", address);
// A page that the Back button brings out of the browser's memory would show the past.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

document.querySelector("#screen")?.replaceChildren(await screenAt(location.pathname).catch(troubleScreen));
