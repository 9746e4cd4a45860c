import { GAMES } from "../games/index.js";
import * as api from "./api.js";
import { html } from "./dom.js";
import { homeScreen } from "./home.js";
import { tableScreen } from "./table.js";
import { explained } from "./words.js";

/** @param {string} path */
async function screenAt(path) {
  const id = path.match(/^\/games\/([^/]+)$/)?.[1];
  if (!id) return homeScreen(GAMES, (await api.catalog()).levels);
  const scene = await api.load(id);
  const game = GAMES.find(({ name }) => name === scene.game);
  if (!game) throw new Error(`this page has no board for ${scene.game}`);
  return tableScreen(game, scene);
}

/** @param {unknown} error */
function troubleScreen(error) {
  return html(
    "div",
    { class: "home lost" },
    html("h1", {}, "Only crumbs here"),
    html("p", {}, explained(error)),
    html("a", { class: "button primary", href: "/" }, "Choose a game"),
  );
}

document.querySelector("#screen")?.replaceChildren(await screenAt(location.pathname).catch(troubleScreen));
