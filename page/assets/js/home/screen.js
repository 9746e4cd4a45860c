/** @import { Catalog, NewGame, Progress } from "../../../types/app.js" */
/** @import { Choices, GameModule } from "../game-module.js" */
import * as api from "../api.js";
import { ladderFor } from "../catalog.js";
import { today } from "../days.js";
import { showDialog } from "../dialog.js";
import { html, setHeaderActions } from "../dom.js";
import { formatError } from "../format.js";
import { guestNote } from "../guest-note.js";
import { howToPlay } from "../how-to-play.js";
import { radioButton, radioGroup } from "../radio-group.js";
import { keepInAddress } from "../reloading.js";
import { saveChoice, savedChoices } from "../saved-choices.js";
import { SOUND } from "../sound.js";
import { chosenPlayers, modeField, modeFields } from "./modes.js";
import { continueLink, lessonLink, puzzleLink, ratingButton } from "./shortcuts.js";

const DAY_CHECK_MS = 1000;
/** These choices are about the person, and not about a game. */
const PERSONAL = ["name", "sound"];

/** The choices of the last visit, overridden by the URL's. @returns {Choices} */
function initialChoices() {
  const [query, saved] = [Object.fromEntries(new URLSearchParams(location.search)), savedChoices()];
  // A rated game can't be played on a custom board.
  const forBoard = "board" in query ? { points: "own", mode: saved.mode === "rated" ? undefined : saved.mode } : {};
  return { ...saved, ...forBoard, ...query };
}

/** A choice about a shared board stays in its address, and leaves the visitor's own options alone. @param {string} name @param {string} value */
function keepChoice(name, value) {
  const isAboutBoard = new URLSearchParams(location.search).has("board") && !PERSONAL.includes(name);
  keepInAddress(name, isAboutBoard ? value : undefined);
  if (!isAboutBoard) saveChoice(name, value);
}

/** @param {() => void} onChange It is called when the date changes, and when the page is seen again. */
function watchDay(onChange) {
  let day = today();
  setInterval(() => {
    if (day !== today()) onChange();
    day = today();
  }, DAY_CHECK_MS);
  document.addEventListener("visibilitychange", () => document.hidden || onChange());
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
  let shownDay = today();
  const selectedGame = () => games.find(({ kind }) => kind === choices.game) ?? games[0];

  const settings = html("div", { class: "settings" });
  const summary = html("small");
  const options = html(
    "details",
    // A link's rules are shown to whoever opens it.
    { class: "options", open: choices.board !== undefined },
    html("summary", {}, "Options", summary),
    html("div", {}, radioGroup(modeField(), choices.mode), settings, radioGroup(SOUND, choices.sound)),
  );
  const shortcuts = html("div", { class: "shortcuts" });
  const rules = html("section", { class: "rules" });
  const errorLine = html("p", { class: "error", role: "alert" });
  const boardNote = html("p", { class: "note" }, "This link brings its own board and rules.");
  const playButton = html("button", { class: "primary" }, "Play");
  const form = html(
    "form",
    { class: "home", autocomplete: "off" },
    html("h1", {}, "Take the ", html("em", {}, "lion’s share")),
    continueLink(progress),
    gamePicker(games, selectedGame()),
    html(
      "div",
      { class: "game-setup" },
      html("div", { class: "start" }, boardNote, playButton, errorLine),
      shortcuts,
      options,
    ),
    rules,
    guestNote(),
  );

  /** @returns {NewGame & Required<Pick<NewGame, "options">>} */
  function chosenGame() {
    const [game, values] = [selectedGame(), new FormData(form)];
    const deal = values.get("deal") === "true" || values.get("mode") === "links";
    const name = values.get("name")?.toString();
    return { game: game.kind, players: chosenPlayers(values), options: game.ruleOptions(values, choices), deal, name };
  }

  /** Draws the parts that depend on the choices. */
  function render() {
    const game = selectedGame();
    const mode = String(new FormData(form).get("mode"));
    const fields = [...modeFields(mode, game.kind, catalog), ...game.setupFields(choices, mode)];
    const rows = fields.map((field) => (field instanceof Node ? field : radioGroup(field, choices[field.name])));
    settings.replaceChildren(...rows);
    summary.textContent = summarise(options);
    renderShortcuts();
    playButton.textContent = mode === "watch" ? "Watch" : "Play";
    boardNote.hidden = !chosenGame().options.board;
    renderRules();
  }

  function renderShortcuts() {
    const game = selectedGame();
    const rating = ratingButton(ladderFor(catalog, game.kind), () => start(openRatedGame));
    shortcuts.replaceChildren(lessonLink(game, progress), puzzleLink(progress), rating);
  }

  async function refreshProgress() {
    const latest = await api.getProgress().catch(() => progress);
    const hasChanged = JSON.stringify(latest) !== JSON.stringify(progress) || shownDay !== today();
    [progress, shownDay] = [latest, today()];
    if (hasChanged) renderShortcuts();
  }

  /** It has the chosen board, unless that can't be rated. */
  async function openRatedGame() {
    const { kind, quickOptions, ratedBoards } = selectedGame();
    try {
      await api.openNewGame({ game: kind, options: chosenGame().options });
    } catch (error) {
      if (!api.isAgainstRules(error)) throw error;
      const answer = await showDialog(
        "These options can’t be rated",
        [ratedBoards],
        ["Cancel", "Play a standard game"],
      );
      if (answer.startsWith("Play")) await api.openNewGame({ game: kind, options: quickOptions });
      else playButton.disabled = false;
    }
  }

  function renderRules() {
    const { options, deal = false } = chosenGame();
    rules.replaceChildren(html("h2", {}, "How to play"), howToPlay(selectedGame(), options, deal));
  }

  /** @param {() => Promise<void>} openGame */
  async function start(openGame) {
    if (playButton.disabled) return;
    playButton.disabled = true;
    try {
      await openGame();
    } catch (error) {
      errorLine.replaceChildren(formatError(error));
      errorLine.scrollIntoView({ block: "nearest" });
      playButton.disabled = false;
    }
  }

  form.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    choices[target.name] = target.value;
    keepChoice(target.name, target.value);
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
    start(() => api.openNewGame(chosenGame()));
  });
  render();
  watchDay(refreshProgress);
  setHeaderActions(html("a", { class: "button quiet", href: api.screenUrl("/history") }, "Your games"));
  return form;
}
