/** @import { Choice, Game, Options } from "./types.js" */
import * as api from "./api.js";
import { html } from "./dom.js";
import { capitalised, explained, HUMAN } from "./words.js";

/** @type {Choice} */
const STARTER = {
  name: "starter",
  label: "First move",
  values: [
    ["you", "You"],
    ["computer", "Computer"],
  ],
  initial: "you",
};

/**
 * @param {string} game
 * @param {string[]} players
 * @param {Options} options
 */
export async function openNewGame(game, players, options) {
  const { id } = await api.start(game, players, options);
  location.assign(`/games/${id}`);
}

/**
 * @param {string} name
 * @param {string | number} value
 * @param {boolean} checked
 * @param {(Node | string)[]} content
 */
function option(name, value, checked, ...content) {
  return html("label", { class: "option" }, ...content, html("input", { type: "radio", name, value, checked }));
}

/** @param {Choice} choice */
function choiceRow({ name, label, values, initial }) {
  const segments = values.map(([value, text]) => option(name, value, value === initial, text));
  return html(
    "div",
    { class: "choice", role: "radiogroup", "aria-label": label },
    label,
    html("div", { class: "segments" }, ...segments),
  );
}

/** @param {Game} game @param {boolean} chosen */
function menuCard({ name, title, tagline, cover }, chosen) {
  return option("game", name, chosen, cover(), html("strong", {}, title), html("small", {}, tagline));
}

/** @param {Game} game @param {FormData} answers */
function order(game, answers) {
  const players = [HUMAN, String(answers.get("level"))];
  if (answers.get(STARTER.name) !== STARTER.initial) players.reverse();
  const options = game.choices.map(({ name, initial }) => {
    const answer = answers.get(name);
    return [name, typeof initial === "number" ? Number(answer) : answer];
  });
  return openNewGame(game.name, players, Object.fromEntries(options));
}

/**
 * @param {Game[]} games
 * @param {string[]} levels
 */
export function homeScreen(games, levels) {
  let chosen = games[0];
  const settings = html("div", { class: "settings" }, ...chosen.choices.map(choiceRow));
  const trouble = html("p", { class: "trouble", role: "alert" });
  const cards = games.map((game) => {
    const card = menuCard(game, game === chosen);
    card.addEventListener("change", () => {
      chosen = game;
      settings.replaceChildren(...game.choices.map(choiceRow));
    });
    return card;
  });
  const form = html(
    "form",
    { class: "home", autocomplete: "off" },
    html("h1", {}, "Take the ", html("em", {}, "lion’s share")),
    html("div", { class: "menu", role: "radiogroup", "aria-label": "Game" }, ...cards),
    html(
      "div",
      { class: "order" },
      choiceRow({
        name: "level",
        label: "Opponent",
        values: levels.map((level) => [level, capitalised(level)]),
        initial: "easy",
      }),
      settings,
      choiceRow(STARTER),
      html("button", { class: "primary" }, "Play"),
      trouble,
    ),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    order(chosen, new FormData(form)).catch((error) => trouble.replaceChildren(explained(error)));
  });
  return form;
}
