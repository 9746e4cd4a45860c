// The list of games. The address holds its filter and its page, so that a link or Back brings them back.

import { byId, html } from "../assets/js/dom.js";
import { formatCount } from "../assets/js/format.js";
import { clamp } from "../assets/js/geometry.js";

/** A game's number, its players' indexes, their scores, and the seat that forfeited. */
/** @typedef {[number: number, players: number[], score: number[], forfeiter: number | null]} Row */
/** @typedef {{number: number, players: number[], score: number[], forfeiter: number | null, id: number}} Game */

const GAMES_ON_A_PAGE = 100;

/** @type {{players: string[], games: Row[]}} */
const { players: names, games: rows } = Reflect.get(globalThis, "lionshareGames");
const form = /** @type {HTMLFormElement} */ (byId("filter"));

const collator = new Intl.Collator(undefined, { numeric: true });
const playersByName = [...names.keys()].sort((a, b) => collator.compare(names[a], names[b]));
const ranks = new Map(playersByName.map((player, rank) => [player, rank]));
/** @param {Game} game */
function pairOrder({ players }) {
  const [a, b] = players.map((player) => ranks.get(player) ?? 0);
  return Math.min(a, b) * names.length + Math.max(a, b);
}

/** @type {Game[]} */
const games = rows
  .map(([number, players, score, forfeiter], index) => ({ number, players, score, forfeiter, id: index + 1 }))
  .sort((a, b) => pairOrder(a) - pairOrder(b) || a.number - b.number);

/** Whether the results are hidden, and games open at their start. */
const isUnspoiled = () => Boolean(form.unspoiled?.checked);

/** The site's own replay, or the review of the app that serves this page. @param {Game} game */
function addressOf({ id, number, players }) {
  const start = isUnspoiled() ? "&step=0" : "";
  if ("replays" in byId("games").dataset)
    return `replay.html#pair=${Math.min(...players)}-${Math.max(...players)}&game=${number}${start}`;
  return `/games/${id}/review?list=${encodeURIComponent(location.pathname + location.hash)}`;
}

/** @param {Game} game */
function listItem(game) {
  const { number, players, score, forfeiter } = game;
  /** @param {number} seat */
  const hasWon = (seat) => (forfeiter === null ? score[seat] > score[1 - seat] : forfeiter !== seat);
  const [first, second] = players.map((player, seat) =>
    html("span", { class: `player seat-${seat} ${hasWon(seat) && !isUnspoiled() ? "winner" : ""}` }, names[player]),
  );
  const result =
    forfeiter === null ? html("span", {}, score.join(" – ")) : html("span", { class: "forfeit" }, "forfeit");
  return html(
    "li",
    {},
    html(
      "a",
      { href: addressOf(game) },
      html("small", {}, `#${number}`),
      first,
      isUnspoiled() ? html("small", {}, "against") : result,
      second,
    ),
  );
}

/** @param {Game} game @param {URLSearchParams} filter */
function matches({ players, forfeiter }, filter) {
  /** @param {string} field @param {number} seat */
  const isIn = (field, seat) => !filter.get(field) || Number(filter.get(field)) === players[seat];
  const haveMet = (isIn("player", 0) && isIn("opponent", 1)) || (isIn("player", 1) && isIn("opponent", 0));
  return haveMet && (!filter.has("forfeits") || forfeiter !== null);
}

function render() {
  const filter = new URLSearchParams(location.hash.slice(1));
  for (const select of form.querySelectorAll("select")) select.value = filter.get(select.name) ?? "";
  for (const box of form.querySelectorAll("input")) box.checked = filter.has(box.name);

  const found = games.filter((game) => matches(game, filter));
  const pages = Math.max(1, Math.ceil(found.length / GAMES_ON_A_PAGE));
  const page = clamp(Number.parseInt(filter.get("page") ?? "", 10) || 1, 1, pages);
  const shown = found.slice((page - 1) * GAMES_ON_A_PAGE, page * GAMES_ON_A_PAGE);
  byId("games").replaceChildren(...shown.map(listItem));
  const count = formatCount(found.length, "game");
  byId("count").textContent =
    `${count}${pages > 1 ? `, page ${page} of ${pages}` : ""}. They are sorted by pair${isUnspoiled() ? "" : ", with the winner in bold"}.`;
  for (const [id, other] of Object.entries({ previous: page - 1, next: page + 1 })) {
    filter.set("page", String(other));
    byId(id).setAttribute("href", `#${filter}`);
    byId(id).hidden = other < 1 || other > pages;
  }
}

const listed = new Set(games.flatMap((game) => game.players));
for (const select of form.querySelectorAll("select"))
  for (const player of playersByName) if (listed.has(player)) select.add(new Option(names[player], String(player)));
form.addEventListener("change", () => {
  const fields = [...new FormData(form)].filter(([, value]) => value).map(([name, value]) => `${name}=${value}`);
  history.replaceState(null, "", `#${fields.join("&")}`);
  render();
});
for (const id of ["previous", "next"]) byId(id).addEventListener("click", () => scrollTo(0, 0));
addEventListener("hashchange", render);
// A browser fills a form in again after Back, and may do so after this script has run.
addEventListener("pageshow", render);
render();
