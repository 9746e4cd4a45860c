/** @import { GameState } from "../../types/app.js" */
/** @import { GameModule } from "./game-module.js" */
import * as api from "./api.js";
import { ask, lessons, offerLink } from "./dialog.js";
import { button, enable, html, setActions } from "./dom.js";
import { ending, resultCard } from "./result.js";
import { createScoreboard } from "./scoreboard.js";
import { openSession } from "./session.js";
import { explained, HUMAN, isMyTurn, isWatching, marginFor } from "./words.js";

const QUIET = { class: "quiet" };

/** @param {GameState<unknown>} state */
async function invite(state) {
  const { shared_origin: origin } = await api.catalog();
  const text = origin
    ? "Send this to a friend on your network. It gives them their seat in this game, and nothing else."
    : "This link works only on this computer. For a friend’s own device, start Lionshare with --host.";
  await offerLink("Invite a friend", text, `${origin ?? location.origin}/games/${state.id}?invite=${state.invite}`);
}

/**
 * The screen on which any game is played or watched.
 * @param {GameModule} game
 * @param {GameState<unknown>} state
 */
export function tableScreen(game, state) {
  const scoreboard = createScoreboard();
  const status = html("p", { class: "status", role: "status" });
  const [stage, controls, outcome] = ["board-area", "controls", "result-area"].map((name) =>
    html("div", { class: name }),
  );
  const tools = {
    undo: button("Undo", () => session.act("undo"), QUIET),
    redo: button("Redo", () => session.act("redo"), QUIET),
    hint: button("Hint", () => hint().catch(complain), QUIET),
    finish: button("Finish for me", () => session.act("finish"), QUIET),
    pause: button("Pause", togglePause, QUIET),
    invite: button("Invite", () => invite(state).catch(complain), QUIET),
    share: button("Share board", shareBoard, QUIET),
  };
  const resign = button("Resign", confirmResignation, QUIET);
  const panel = html(
    "div",
    { class: "panel" },
    controls,
    outcome,
    html("div", { class: "toolbar" }, ...Object.values(tools)),
  );
  const title = html("h1", { class: "visually-hidden" }, game.title);
  const screen = html("div", { class: "game-screen" }, title, scoreboard.element, status, stage, panel);
  const board = game.createBoard({
    boardArea: stage,
    controls,
    inventories: scoreboard.kits,
    setStatus: say,
    playMove: (move) => isMyTurn(state) && session.act("moves", move),
    async explainRefusal(move) {
      const refusal = await api.refusal(state.id, move).catch(complain);
      if (refusal) complain(refusal.reason);
      return refusal?.obstacle ?? null;
    },
  });

  /** @param {string} text */
  function say(text) {
    status.replaceChildren(text);
  }

  /** @param {unknown} error */
  function complain(error) {
    status.replaceChildren(html("span", { class: "error" }, explained(error)));
  }

  async function hint() {
    const asked = state;
    say("Thinking of a hint…");
    const [best] = (await api.analyse(state.id, { seat: state.seat, moves: 1, ms: 600 })).moves;
    if (asked !== state || !best) return;
    board.showMarks([{ move: best.move, kind: "suggested" }]);
    const margin = marginFor(best.outlook, state.seat);
    say(
      best.outlook.exact
        ? `Try this. With best play you end at ${margin}: proved.`
        : `Try this. The estimate is ${margin}.`,
    );
  }

  function togglePause() {
    const isPaused = tools.pause.textContent === "Pause";
    tools.pause.textContent = isPaused ? "Resume" : "Pause";
    session.pause(isPaused);
  }

  function shareBoard() {
    const link = `${location.origin}/?${game.shareQuery?.(state.board)}`;
    offerLink("Share this board", "The link carries the points themselves, so it works with any Lionshare.", link);
  }

  async function confirmResignation() {
    const answer = await ask(
      "Resign this game?",
      ["It counts as a loss, whatever the score."],
      ["Keep playing", "Resign"],
    );
    if (answer === "Resign") await session.act("resignation");
  }

  /** @param {GameState<unknown>} latest */
  function show(latest) {
    state = latest;
    const { can, result } = state;
    screen.dataset.revision = String(state.revision);
    scoreboard.show(state);
    board.render(state);
    tools.undo.hidden = tools.redo.hidden = tools.hint.hidden = !can.hint;
    enable(tools.undo, can.undo);
    enable(tools.redo, can.redo);
    enable(tools.hint, isMyTurn(state));
    tools.finish.hidden = !can.finish || isWatching(state);
    tools.pause.hidden = !isWatching(state) || Boolean(result);
    tools.invite.hidden = !state.invite;
    tools.share.hidden = !game.shareQuery || Boolean(api.INVITE);
    controls.hidden = resign.hidden = isWatching(state) || Boolean(result);
    outcome.replaceChildren(result ? resultCard(game, state, complain) : "");
    if (result) say(ending(state));
    outcome.querySelector("h2")?.focus();
  }

  document.title = `${game.title} · Lionshare`;
  setActions(
    button("Rules", () => ask(game.title, [lessons(game)], ["Got it"]), QUIET),
    resign,
  );
  const session = openSession(state, show, complain);
  const isNewInvitation =
    state.invite && state.revision === 0 && state.players[state.seat] === HUMAN && !sessionStorage.getItem(state.id);
  if (isNewInvitation) invite(state).then(() => sessionStorage.setItem(state.id, "invited"), complain);
  return screen;
}
