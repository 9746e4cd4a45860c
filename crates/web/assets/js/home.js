/** @import { BySeat, Catalog } from "../../types/app.js" */
/** @import { GameModule } from "./game-module.js" */
/** @import { RadioGroup } from "./choices.js" */
import * as api from "./api.js";
import { choiceRow, computers, option } from "./choices.js";
import { lessons } from "./dialog.js";
import { html, setActions } from "./dom.js";
import { capitalised, explained, FRIEND, HUMAN } from "./words.js";

/** @type {RadioGroup} */
const MODE = {
  name: "mode",
  label: "Play against",
  values: [
    ["computer", "Computer"],
    ["rated", "Rated"],
    ["together", "Together"],
    ["friend", "By link"],
    ["watch", "Watch"],
  ],
  initial: "computer",
};

/** @type {RadioGroup} */
const STARTER = {
  name: "starter",
  label: "First move",
  values: [
    ["you", "You"],
    ["them", "Opponent"],
  ],
  initial: "you",
};

/** @param {string} text */
const note = (text) => html("p", { class: "note" }, text);

/**
 * What a way of playing asks or tells.
 * @param {string} mode
 * @param {GameModule} game
 * @param {Catalog} catalog
 * @returns {(RadioGroup | HTMLElement)[]}
 */
function questions(mode, game, catalog) {
  const values = computers(catalog, game.kind);
  const { rating, opponent, unfinished } = catalog.ladders[game.kind];
  const next = unfinished ? "Your game in progress comes first." : "A win gains 5, a loss costs 3. No undo, no hints.";
  if (mode === "rated") return [note(`Your rating is ${rating}, so you meet ${capitalised(opponent)}. ${next}`)];
  if (mode === "together") return [note("Two people take turns on this device.")];
  if (mode === "friend") return [note("You get a link for a friend, who plays in their own browser."), STARTER];
  if (mode === "computer") return [{ name: "level", label: "Level", values, initial: "easy" }, STARTER];
  return [
    { name: "first", label: "First", values, initial: "engine" },
    { name: "second", label: "Second", values, initial: "medium" },
  ];
}

/** @param {FormData} answers */
function players(answers) {
  const mode = String(answers.get("mode"));
  if (mode === "rated") return undefined;
  if (mode === "watch") return ["first", "second"].map((name) => String(answers.get(name)));
  const pair = [HUMAN, { together: HUMAN, friend: FRIEND }[mode] ?? String(answers.get("level"))];
  return answers.get(STARTER.name) === "them" ? pair.reverse() : pair;
}

/** @param {GameModule[]} games @param {Catalog} catalog */
export function homeScreen(games, catalog) {
  const link = new URLSearchParams(location.search);
  /** @type {Record<string, string>} */
  const chosen = { ...JSON.parse(localStorage.getItem("choices") ?? "{}"), ...Object.fromEntries(link) };
  // A shared board is for a casual game.
  if (link.has("board")) Object.assign(chosen, { points: "own" }, chosen.mode === "rated" && { mode: MODE.initial });
  const game = () => games.find(({ kind }) => kind === chosen.game) ?? games[0];
  const cards = games.map(({ kind, title, tagline, coverPicture }) =>
    option("game", kind, kind === game().kind, coverPicture(), html("strong", {}, title), html("small", {}, tagline)),
  );
  const [settings, rules] = [html("div", { class: "settings" }), html("section", { class: "rules" })];
  const trouble = html("p", { class: "error", role: "alert" });
  const play = html("button", { class: "primary" }, "Play");
  const form = html(
    "form",
    { class: "home", autocomplete: "off" },
    html("h1", {}, "Take the ", html("em", {}, "lion’s share")),
    html("div", { class: "game-picker", role: "radiogroup", "aria-label": "Game" }, ...cards),
    html("div", { class: "game-setup" }, choiceRow(MODE, chosen.mode), settings, trouble, play),
    rules,
  );

  function arrange() {
    const mode = String(new FormData(form).get("mode"));
    const rows = [...questions(mode, game(), catalog), ...game().setupFields(link, mode === "rated")];
    settings.replaceChildren(...rows.map((row) => (row instanceof Node ? row : choiceRow(row, chosen[row.name]))));
    rules.replaceChildren(html("h2", {}, "How to play"), lessons(game()));
    play.textContent = mode === "watch" ? "Watch" : "Play";
  }

  form.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    chosen[target.name] = target.value;
    localStorage.setItem("choices", JSON.stringify(chosen));
    if (["game", "mode"].includes(target.name)) arrange();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const answers = new FormData(form);
    play.disabled = true;
    await api
      .openNewGame({
        game: game().kind,
        players: /** @type {BySeat<string> | undefined} */ (players(answers)),
        options: game().ruleOptions(answers, link),
      })
      .catch((error) => {
        trouble.replaceChildren(explained(error));
        play.disabled = false;
      });
  });
  arrange();
  setActions(html("a", { class: "button quiet", href: "/history" }, "Your games"));
  return form;
}
