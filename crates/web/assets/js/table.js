/** @import { Game, Scene } from "./types.js" */
import * as api from "./api.js";
import { ask, lessons, offerLink } from "./dialog.js";
import { button, enable, html, setActions } from "./dom.js";
import { ending, resultCard } from "./result.js";
import { createScoreboard } from "./scoreboard.js";
import { openSession } from "./session.js";
import { explained, HUMAN, isMyTurn, isWatching, marginFor } from "./words.js";

const QUIET = { class: "quiet" };

/** @param {Scene} scene */
async function invite(scene) {
  const { shared_origin: origin } = await api.catalog();
  const text = origin
    ? "Send this to a friend on your network. It gives them their seat in this game, and nothing else."
    : "This link works only on this computer. For a friend’s own device, start Lionshare with --host.";
  await offerLink("Invite a friend", text, `${origin ?? location.origin}/games/${scene.id}?invite=${scene.invite}`);
}

/**
 * The screen on which any game is played or watched.
 * @param {Game} game
 * @param {Scene} scene
 */
export function tableScreen(game, scene) {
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
    invite: button("Invite", () => invite(scene).catch(complain), QUIET),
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
  const board = game.mount({
    stage,
    controls,
    kits: scoreboard.kits,
    say,
    play: (move) => isMyTurn(scene) && session.act("moves", move),
    async refuse(move) {
      const refusal = await api.refusal(scene.id, move).catch(complain);
      if (refusal) complain(refusal.reason);
      return refusal?.obstacle;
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
    const asked = scene;
    say("Thinking of a hint…");
    const [best] = (await api.analyse(scene.id, { seat: scene.seat, moves: 1, ms: 600 })).moves;
    if (asked !== scene || !best) return;
    board.mark([{ move: best.move, kind: "suggested" }]);
    const margin = marginFor(best.outlook, scene.seat);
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
    const link = `${location.origin}/?${game.linkTo?.(scene.board)}`;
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

  /** @param {Scene} latest */
  function show(latest) {
    scene = latest;
    const { can, result } = scene;
    screen.dataset.revision = String(scene.revision);
    scoreboard.show(scene);
    board.show(scene);
    tools.undo.hidden = tools.redo.hidden = tools.hint.hidden = !can.hint;
    enable(tools.undo, can.undo);
    enable(tools.redo, can.redo);
    enable(tools.hint, isMyTurn(scene));
    tools.finish.hidden = !can.finish || isWatching(scene);
    tools.pause.hidden = !isWatching(scene) || Boolean(result);
    tools.invite.hidden = !scene.invite;
    tools.share.hidden = !game.linkTo || Boolean(api.INVITE);
    controls.hidden = resign.hidden = isWatching(scene) || Boolean(result);
    outcome.replaceChildren(result ? resultCard(game, scene, complain) : "");
    if (result) say(ending(scene));
    outcome.querySelector("h2")?.focus();
  }

  document.title = `${game.title} · Lionshare`;
  setActions(
    button("Rules", () => ask(game.title, [lessons(game)], ["Got it"]), QUIET),
    resign,
  );
  const session = openSession(scene, show, complain);
  const isNewInvitation =
    scene.invite && scene.revision === 0 && scene.players[scene.seat] === HUMAN && !sessionStorage.getItem(scene.id);
  if (isNewInvitation) invite(scene).then(() => sessionStorage.setItem(scene.id, "invited"), complain);
  return screen;
}
