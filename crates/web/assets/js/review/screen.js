/** @import { BySeat, GameState } from "../../../types/app.js" */
/** @import { GameModule } from "../game-module.js" */
import * as api from "../api.js";
import { choiceRow, computers } from "../choices.js";
import { ask } from "../dialog.js";
import { button, html, setActions } from "../dom.js";
import { ending } from "../result.js";
import { createScoreboard } from "../scoreboard.js";
import { explained, FRIEND, HUMAN, verdict } from "../words.js";
import { createStudy } from "./study.js";

/** Starts a new game from a position, with the person in the seat that is to move. @param {GameState<unknown>} position */
async function playOn({ id, game, step, awaited }) {
  const values = [...computers(await api.catalog(), game), /** @type {[string, string]} */ ([HUMAN, "Together"])];
  const opponents = choiceRow({ name: "level", label: "Against", values, initial: "medium" });
  const text = "You take the side that is to move, in a new game. This one stays as it is.";
  if ((await ask("Play on from here", [text, opponents], ["Cancel", "Play"])) !== "Play") return;
  /** @type {BySeat<string>} */
  const players = [HUMAN, opponents.querySelector("input:checked")?.getAttribute("value") ?? HUMAN];
  if (awaited[0] === 1) players.reverse();
  await api.openNewGame({ game, players, from: { id, step } });
}

/**
 * The screen on which a game is replayed.
 * @param {GameModule} game
 * @param {GameState<unknown>} state
 */
export async function reviewScreen(game, state) {
  const [steps, { moves }] = await Promise.all([api.steps(state.id), api.record(state.id)]);
  const last = steps.length - 1;
  const canStudy = !api.INVITE && Boolean(state.result || !(state.rated || state.players.includes(FRIEND)));
  const scoreboard = createScoreboard();
  const [stage, status] = [html("div", { class: "board-area" }), html("p", { class: "status", role: "status" })];
  const idle = async () => null;
  const board = game.createBoard({
    boardArea: stage,
    controls: html("div"),
    inventories: scoreboard.kits,
    playMove: idle,
    explainRefusal: idle,
    setStatus: idle,
  });
  const slider = html("input", { type: "range", min: 0, max: last, value: last, "aria-label": "Move" });
  const picture = html("a", { class: "button quiet", download: `${game.kind}.svg` }, "Save picture");
  const branch = button("Play on from here", () => playOn(position).catch(complain), { class: "quiet" });
  const study = canStudy && createStudy({ game, state, steps, moves, board }, { seek, complain });
  let position = state;
  let isLoading = false;

  /** @param {unknown} error */
  function complain(error) {
    status.replaceChildren(html("span", { class: "error" }, explained(error)));
  }

  /** @param {number} index */
  function seek(index) {
    slider.value = String(index);
    load().catch(complain);
  }

  /** One request at a time, however fast the slider moves. */
  async function load() {
    if (isLoading) return;
    const index = slider.valueAsNumber;
    isLoading = true;
    position = await api.lookBack(state.id, steps[index]).finally(() => {
      isLoading = false;
    });
    screen.dataset.step = String(position.step);
    scoreboard.show({ ...position, seat: state.seat, awaited: [] });
    board.render({ ...position, players: ["outside", "outside"] });
    status.textContent = position.result
      ? `${verdict(position)}${verdict(position).endsWith("!") ? "" : "."} ${ending(position)}`
      : `After move ${index} of ${last}.`;
    picture.href = api.address(`/api/games/${state.id}/picture`, { step: position.step });
    branch.hidden = !canStudy || !position.awaited.length;
    if (study) study.show(index);
    if (index !== slider.valueAsNumber) await load();
  }

  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  const record = {
    class: "button quiet",
    href: api.address(`/api/games/${state.id}/record`),
    download: `${game.kind}.json`,
  };
  const screen = html(
    "div",
    { class: "game-screen review" },
    html("h1", { class: "visually-hidden" }, `A review of ${game.kind}`),
    scoreboard.element,
    status,
    stage,
    html(
      "div",
      { class: "panel" },
      html(
        "div",
        { class: "slider" },
        button("‹", () => seek(slider.valueAsNumber - 1), { "aria-label": "Back" }),
        slider,
        button("›", () => seek(slider.valueAsNumber + 1), { "aria-label": "Forward" }),
      ),
      study ? study.element : "",
      html("div", { class: "toolbar" }, branch, picture, html("a", record, "Export")),
    ),
  );
  document.title = `Review · ${game.title} · Lionshare`;
  setActions(!api.INVITE && html("a", { class: "button quiet", href: "/history" }, "Your games"));
  await load();
  return screen;
}
