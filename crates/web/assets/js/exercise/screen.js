/** @import { GameState, Verdict } from "../../../types/app.js" */
/** @import { GameModule } from "../game-module.js" */
import * as api from "../api.js";
import { today } from "../days.js";
import { button, html, ignoreTapsBriefly, setEnabled } from "../dom.js";
import { otherSeat } from "../players.js";
import { createScoreboard, keepOwnColour } from "../scoreboard.js";
import { sleep } from "../sleep.js";
import { playSound } from "../sound.js";
import { createStatusLine } from "../status-line.js";

/** The time for which each move of an answer is shown. */
const MOVE_MS = 900;

/**
 * What a puzzle or a lesson makes of an exercise.
 * @typedef {object} Framing
 * @property {string} id
 * @property {string} title
 * @property {string} task
 * @property {() => Promise<string>} praise
 * @property {HTMLElement[]} onward The controls for when it is solved, with the main one first.
 */

/** @param {Verdict} verdict */
function ending({ line }) {
  const { score, seat } = line[line.length - 1];
  const lead = score[seat] - score[otherSeat(seat)];
  return lead === 0 ? "it ends in a draw" : `you ${lead > 0 ? "win" : "lose"} by ${Math.abs(lead)}`;
}

/**
 * The screen on which one move is asked for, and best play after it is shown.
 * @param {GameModule} game
 * @param {GameState} start
 * @param {Framing} framing
 */
export function exerciseScreen(game, start, { id, title, task, praise, onward }) {
  /** A board takes a new revision for a new position. It also tells a replay that it has been replaced. */
  let revision = 0;
  let isAsking = false;

  const status = createStatusLine();
  const scoreboard = createScoreboard();
  const boardArea = html("div", { class: "board-area" });
  const controls = html("div", { class: "controls" });
  const actions = html("div", { class: "buttons" });
  const againButton = button("Try again", ask);
  const answerButton = button("Show me", () => attempt(undefined), { class: "quiet" });
  const screen = html(
    "div",
    { class: "game-screen exercise" },
    html("header", {}, html("h1", {}, title), scoreboard.element),
    status.element,
    boardArea,
    html("div", { class: "panel" }, controls, actions),
  );
  const board = game.createBoard({
    boardArea,
    controls,
    inventories: scoreboard.inventories,
    playMove: attempt,
    explainRefusal: (move) => attempt(move).then(() => null),
    setStatus() {},
  });

  /** @param {GameState} position */
  function show(position) {
    // To the board, the game goes on but awaits nobody. So its controls stay in their places, and take no move.
    const state = { ...position, revision: ++revision, ...(isAsking ? {} : { awaited: [], result: null }) };
    scoreboard.render(state);
    board.render(state);
  }

  /** @param {HTMLElement[]} elements */
  function setActions(...elements) {
    if (actions.hasChildNodes()) ignoreTapsBriefly(actions);
    actions.replaceChildren(...elements);
    setEnabled(answerButton, true);
  }

  function ask() {
    isAsking = true;
    show(start);
    status.show(task);
    setActions(answerButton);
  }

  /** @param {Verdict} verdict @param {boolean} wasShown */
  async function verdictMessage(verdict, wasShown) {
    if (wasShown) return `This is the way: ${ending(verdict)}. Now try it yourself.`;
    if (verdict.solved) return `${await praise()} With best play ${ending(verdict)}.`;
    return `There is a better move. Watch the best play after it: ${ending(verdict)}.`;
  }

  /** @param {string | undefined} move Without one, the answer is shown. */
  async function attempt(move) {
    if (!isAsking && move) return;
    isAsking = false;
    setEnabled(answerButton, false);
    try {
      const verdict = await api.attempt(id, { move, today: today() });
      status.show(await verdictMessage(verdict, !move));
      if (move) playSound(verdict.solved ? "win" : "loss");
      setActions(...(verdict.solved ? onward : [answerButton, againButton]));
      await replay(move ? verdict.line : [start, ...verdict.line]);
    } catch (error) {
      ask();
      status.showError(error);
    }
  }

  /** @param {GameState[]} line */
  async function replay(line) {
    for (const position of line) {
      show(position);
      const shown = revision;
      await sleep(MOVE_MS);
      if (revision !== shown) return;
    }
  }

  document.title = `${title} · Lionshare`;
  keepOwnColour(screen, start);
  ask();
  return screen;
}
