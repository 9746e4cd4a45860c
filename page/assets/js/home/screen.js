/** @import { Catalog, NewGame, Progress } from "../../../types/app.js" */
/** @import { Choices, GameModule } from "../game-module.js" */
import * as api from "../api.js";
import { ladderFor } from "../catalog.js";
import { html, setHeaderActions } from "../dom.js";
import { formatError } from "../format.js";
import { howToPlay } from "../how-to-play.js";
import { radioButton, radioGroup } from "../radio-group.js";
import { saveChoices, savedChoices } from "../saved-choices.js";
import { SOUND } from "../sound.js";
import { chosenPlayers, MODE, modeFields } from "./modes.js";
import { continueLink, lessonLink, puzzleLink, ratingButton } from "./shortcuts.js";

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

/** The first few choices, such as "Easy · Small". @param {HTMLElement} options */
function summarise(options) {
  const named = options.querySelectorAll(":is(.mode, .level, .side, .points) .radio-option:has(:checked)");
  const [mode, ...rest] = [...named].map((option) => `${option.textContent}`.replace(/^\d+$/, "$& points"));
  return (mode === "Computer" ? rest : [mode, ...rest]).join(" · ");
}

/**
 * The first screen, which is a form that starts a new game.
 * @param {GameModule[]} games
 * @param {Catalog} catalog
 * @param {Progress} progress
 */
export function homeScreen(games, catalog, progress) {
  const choices = initialChoices();
  const selectedGame = () => games.find(({ kind }) => kind === choices.game) ?? games[0];

  const settings = html("div", { class: "settings" });
  const summary = html("small");
  const options = html(
    "details",
    // A link's rules are shown to whoever opens it.
    { class: "options", open: choices.board !== undefined },
    html("summary", {}, "Options", summary),
    html("div", {}, radioGroup(MODE, choices.mode), settings, radioGroup(SOUND, choices.sound)),
  );
  const shortcuts = html("div", { class: "shortcuts" });
  const rules = html("section", { class: "rules" });
  const errorLine = html("p", { class: "error", role: "alert" });
  const playButton = html("button", { class: "primary" }, "Play");
  const form = html(
    "form",
    { class: "home", autocomplete: "off" },
    html("h1", {}, "Take the ", html("em", {}, "lion’s share")),
    continueLink(progress),
    gamePicker(games, selectedGame()),
    html("div", { class: "game-setup" }, html("div", { class: "start" }, playButton, errorLine), shortcuts, options),
    rules,
  );

  /** @returns {NewGame & Required<Pick<NewGame, "options">>} */
  function chosenGame() {
    const [game, values] = [selectedGame(), new FormData(form)];
    const deal = values.get("deal") === "true";
    const name = values.get("name")?.toString();
    return { game: game.kind, players: chosenPlayers(values), options: game.ruleOptions(values, choices), deal, name };
  }

  /** Draws the parts that depend on the choices. */
  function render() {
    const game = selectedGame();
    const mode = String(new FormData(form).get(MODE.name));
    const fields = [...modeFields(mode, game.kind, catalog), ...game.setupFields(choices, mode === "rated")];
    const rows = fields.map((field) => (field instanceof Node ? field : radioGroup(field, choices[field.name])));
    settings.replaceChildren(...rows);
    summary.textContent = summarise(options);
    const startRated = () => start({ game: game.kind, options: game.quickOptions });
    const rating = ratingButton(ladderFor(catalog, game.kind), startRated);
    shortcuts.replaceChildren(lessonLink(game, progress), puzzleLink(progress), rating);
    playButton.textContent = mode === "watch" ? "Watch" : "Play";
    renderRules();
  }

  function renderRules() {
    const { options, deal = false } = chosenGame();
    rules.replaceChildren(html("h2", {}, "How to play"), howToPlay(selectedGame(), options, deal));
  }

  /** @param {NewGame} newGame */
  async function start(newGame) {
    if (playButton.disabled) return;
    playButton.disabled = true;
    try {
      await api.openNewGame(newGame);
    } catch (error) {
      errorLine.replaceChildren(formatError(error));
      errorLine.scrollIntoView({ block: "nearest" });
      playButton.disabled = false;
    }
  }

  form.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    choices[target.name] = target.value;
    saveChoices(choices);
    errorLine.replaceChildren();
    if (target.type !== "radio") return renderRules();
    try {
      render();
    } catch (error) {
      errorLine.replaceChildren(formatError(error));
    }
    const redrawn = settings.querySelector(`[name="${target.name}"]:checked`);
    if (redrawn instanceof HTMLElement) redrawn.focus();
  });
  // A browser can't point to a faulty field that is folded away.
  form.addEventListener("invalid", () => options.setAttribute("open", ""), { capture: true });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start(chosenGame());
  });
  render();
  setHeaderActions(html("a", { class: "button quiet", href: api.screenUrl("/history") }, "Your games"));
  return form;
}
