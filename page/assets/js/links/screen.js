// What a link to a game opens.

/** @import { GameState, OpenedLink, OpenLink } from "../../../types/app.js" */
/** @import { GameModule } from "../game-module.js" */
import * as api from "../api.js";
import { gameOfKind } from "../catalog.js";
import { button, html } from "../dom.js";
import { guestNote } from "../guest-note.js";
import { howToPlay } from "../how-to-play.js";
import { marginPhrase } from "../messages.js";
import { nameField } from "../name-field.js";
import { hasName, opponentName, otherSeat } from "../players.js";
import { savedChoices } from "../saved-choices.js";
import { createStatusLine } from "../status-line.js";
import { GAME_FRAGMENT } from "./address.js";

/** It is past the app's limit on a link, and within the server's on a request. */
const LONGEST_SENT = 4001;

/** @typedef {{title: string, parts: (string | Node)[], buttons: HTMLElement[], state?: GameState}} Landing */
/** @typedef {(label: string, choice: OpenLink["choice"]) => HTMLElement} ChoiceButton */

/** Goes to the game, if the link has led to one. @param {OpenedLink} opened */
function enter(opened) {
  if (opened.kind === "review") location.replace(api.screenUrl(`/games/${opened.id}/review`, `step=${opened.step}`));
  if (opened.kind === "game") location.replace(api.screenUrl(`/games/${opened.id}`));
}

/** @param {GameState} state @param {number | null} answered @param {ChoiceButton} choose @returns {Landing} */
function challengeLanding(state, answered, choose) {
  const { name, margin } = state.challenge ?? { name: "", margin: 0 };
  const [sender, feat] = [name || "Your friend", `${marginPhrase(margin)} against ${opponentName(state)}`];
  if (answered === null) {
    const parts = [
      `${sender} ${feat}. Can you do better, from the same start? You get one try, with no undo and no hints.`,
    ];
    return { title: `${sender} challenges you`, parts, buttons: [choose("Play", "play")], state };
  }
  const verdict = margin > answered ? "beat" : margin < answered ? "fell short of" : "matched";
  const parts = [
    `${sender} ${feat}. The margin to beat was ${answered.toLocaleString("en", { signDisplay: "exceptZero" })}.`,
  ];
  const buttons = [choose("Review their game", "review"), choose("Try to beat it", "play")];
  return { title: `${sender} ${verdict} the challenge`, parts, buttons };
}

/** @param {GameState} state @param {boolean} isUnderWay @param {ChoiceButton} choose @returns {Landing} */
function invitationLanding(state, isUnderWay, choose) {
  if (isUnderWay) {
    const [sender, recipient] = [otherSeat(state.seat), state.seat].map((seat) =>
      hasName(state, seat) ? state.names?.[seat] : undefined,
    );
    const parts = [
      `${sender ?? "Someone"} sent this link to ${recipient ?? "a friend"}, in a game of ${state.game} that this browser doesn’t have.`,
      "If you began it in another browser or in the installed app, paste the link there, under Your games. Or go on with it here.",
    ];
    const buttons = [choose("It was sent to me", "play"), choose("I sent it", "play_as_sender")];
    return { title: "This game isn’t here", parts, buttons };
  }
  const sender = hasName(state, otherSeat(state.seat)) ? opponentName(state) : "A friend";
  const parts = [
    "You take turns by sending each other a link after each move. The game stays in Your games.",
    nameField(),
  ];
  return { title: `${sender} invites you to play`, parts, buttons: [choose("Play", "play")], state };
}

/** @param {OpenedLink} opened @param {ChoiceButton} choose @returns {Landing} */
function landingOf(opened, choose) {
  if (opened.kind === "challenge") return challengeLanding(opened.state, opened.answered, choose);
  if (opened.kind === "invitation") return invitationLanding(opened.state, opened.is_under_way, choose);
  if (opened.kind === "review" || opened.kind === "game") return { title: "Opening the game…", parts: [], buttons: [] };
  const gameLink = html("a", { class: "button", href: api.screenUrl(`/games/${opened.id}`) }, "Go to the game");
  if (opened.kind === "refused") return { title: "Nothing has changed", parts: [opened.reason], buttons: [gameLink] };
  const text =
    "This link has moves in your name that this browser doesn’t know. If you made them on another device, catch up. If not, it was altered.";
  return { title: "Nothing has changed yet", parts: [text], buttons: [gameLink, choose("Catch up", "catch_up")] };
}

/** @param {GameModule[]} games */
export async function linkScreen(games) {
  // A messenger may take what follows a link for a part of it.
  const [link] = location.hash.slice(GAME_FRAGMENT.length).slice(0, LONGEST_SENT).split(/\W/);
  const opened = await api.openLink({ link });
  enter(opened);
  const status = createStatusLine("note");
  /** @type {ChoiceButton} */
  const choose = (label, choice) =>
    button(label, () => api.openLink({ link, choice, name: savedChoices().name }).then(enter, status.showError));
  const { title, parts, buttons, state } = landingOf(opened, choose);
  buttons[0]?.classList.add("primary");
  const game = state && gameOfKind(games, state.game);
  document.title = `${title} · Lionshare`;
  return html(
    "div",
    { class: "home landing" },
    html("h1", {}, title),
    ...parts.map((part) => (typeof part === "string" ? html("p", {}, part) : part)),
    html("div", { class: "buttons" }, ...buttons),
    status.element,
    ...(game ? [html("h2", {}, game.title), howToPlay(game, game.rematchOptions(state), state.dealt)] : []),
    guestNote(),
  );
}
