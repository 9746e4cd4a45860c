/** @import { Catalog } from "../../../types/app.js" */
/** @import { Choices, GameModule } from "../game-module.js" */
import * as api from "../api.js";
import { html, setHeaderActions } from "../dom.js";
import { formatError } from "../format.js";
import { howToPlay } from "../how-to-play.js";
import { radioButton, radioGroup } from "../radio-group.js";
import { chosenPlayers, MODE, modeFields } from "./modes.js";

const STORAGE_KEY = "choices";

/** A browser may refuse to store them, which is no reason not to play. @returns {Choices} */
function savedChoices() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** A link's board is for one visit only. @param {Choices} choices */
function saveChoices(choices) {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ ...choices, board: undefined, clearance: undefined }));
  } catch {}
}

/** The choices of the last visit, overridden by the URL's. @returns {Choices} */
function initialChoices() {
  const query = new URLSearchParams(location.search);
  /** @type {Choices} */
  const choices = { ...savedChoices(), board: undefined, clearance: undefined, ...Object.fromEntries(query) };
  if (query.has("board")) {
    choices.points = "own";
    // A rated game can't be played on a custom board.
    if (choices.mode === "rated") choices.mode = MODE.defaultValue;
  }
  return choices;
}

/** @param {GameModule[]} games @param {GameModule} selected */
function gamePicker(games, selected) {
  const cards = games.map((game) => {
    const content = [game.coverPicture(), html("strong", {}, game.title), html("small", {}, game.tagline)];
    return radioButton("game", game.kind, game === selected, ...content);
  });
  return html("div", { class: "game-picker", role: "radiogroup", "aria-label": "Game" }, ...cards);
}

/** The form that starts a new game. @param {GameModule[]} games @param {Catalog} catalog */
export function homeScreen(games, catalog) {
  const choices = initialChoices();
  const selectedGame = () => games.find(({ kind }) => kind === choices.game) ?? games[0];

  const settings = html("div", { class: "settings" });
  const rules = html("section", { class: "rules" });
  const errorLine = html("p", { class: "error", role: "alert" });
  const playButton = html("button", { class: "primary" }, "Play");
  const form = html(
    "form",
    { class: "home", autocomplete: "off" },
    html("h1", {}, "Take the ", html("em", {}, "lion’s share")),
    gamePicker(games, selectedGame()),
    html(
      "div",
      { class: "game-setup" },
      radioGroup(MODE, choices.mode),
      settings,
      html("div", { class: "start" }, errorLine, playButton),
    ),
    rules,
  );

  /** Draws the parts that depend on the choices. */
  function render() {
    const game = selectedGame();
    const mode = String(new FormData(form).get(MODE.name));
    const fields = [...modeFields(mode, game.kind, catalog), ...game.setupFields(choices, mode === "rated")];
    const rows = fields.map((field) => (field instanceof Node ? field : radioGroup(field, choices[field.name])));
    settings.replaceChildren(...rows);
    rules.replaceChildren(html("h2", {}, "How to play"), howToPlay(game));
    playButton.textContent = mode === "watch" ? "Watch" : "Play";
  }

  async function startGame() {
    const game = selectedGame();
    const values = new FormData(form);
    playButton.disabled = true;
    try {
      await api.openNewGame({
        game: game.kind,
        players: chosenPlayers(values),
        options: game.ruleOptions(values, choices),
      });
    } catch (error) {
      errorLine.replaceChildren(formatError(error));
      playButton.disabled = false;
    }
  }

  form.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    choices[target.name] = target.value;
    saveChoices(choices);
    errorLine.replaceChildren();
    try {
      render();
    } catch (error) {
      errorLine.replaceChildren(formatError(error));
    }
    const redrawn = settings.querySelector(`[name="${target.name}"]:checked`);
    if (redrawn instanceof HTMLElement) redrawn.focus();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    startGame();
  });
  render();
  setHeaderActions(html("a", { class: "button quiet", href: api.screenUrl("/history") }, "Your games"));
  return form;
}
