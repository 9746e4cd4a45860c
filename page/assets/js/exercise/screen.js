/** @import { GameState, Verdict } from "../../../types/app.js" */
/** @import { GameModule, MoveMark } from "../game-module.js" */
import { boardIn, button, focusIfLost, html, quietButton, setEnabled } from "../dom.js";
import { formatError } from "../format.js";
import { createGameParts } from "../game-parts.js";
import { leadOf, outlookMessage, sequelMessage, withOpponent } from "../messages.js";
import { keepOwnColour } from "../scoreboard.js";
import { sleep } from "../sleep.js";
import { playSound } from "../sound.js";

/** The time for which each move of best play is shown. */
const MOVE_MS = 900;

/**
 * What a puzzle, a lesson or a review makes of an exercise.
 * @typedef {object} Framing
 * @property {string} title
 * @property {string} task
 * @property {MoveMark[]} [marks] They are shown with the task.
 * @property {(move: string | undefined) => Promise<Verdict>} judge Without a move, it gives the answer.
 * @property {() => Promise<string>} praise
 * @property {(move: string) => HTMLElement[]} onward The controls for when it is solved, with the main one first.
 */

/**
 * The screen on which one move is asked for, and best play after it is shown.
 * @param {GameModule} game
 * @param {GameState} start
 * @param {Framing} framing
 */
export async function exerciseScreen(game, start, { title, task, marks = [], judge, praise, onward }) {
  /** A board drops an answer about another revision. */
  let revision = 0;
  let replaying = new AbortController();
  let isAsking = false;

  const { scoreboard, status, boardArea, controls, board } = await createGameParts(game, start, {
    playMove: attempt,
    explainRefusal: (move) => attempt(move).then(() => null),
  });
  const actions = html("div", { class: "buttons" });
  const againButton = button("Try again", () => ask());
  const answerButton = quietButton("Show me", () => attempt(undefined));
  const screen = html(
    "div",
    { class: "game-screen exercise" },
    html("header", {}, html("h1", {}, title), scoreboard.element),
    status.element,
    boardArea,
    html("div", { class: "panel" }, controls, actions),
  );

  /** @param {GameState} position */
  function show(position) {
    // To the board, the game goes on but awaits nobody. So its controls stay in their places, and take no move.
    const waiting = isAsking ? {} : { awaited: [], result: null };
    const state = { ...position, ...waiting, players: start.players, names: start.names, revision: ++revision };
    scoreboard.render(state);
    board.render(state);
  }

  /** @param {HTMLElement[]} elements */
  function setActions(...elements) {
    const hadFocus = actions.contains(document.activeElement);
    actions.replaceChildren(...elements);
    setEnabled(answerButton, true);
    if (hadFocus) focusIfLost(isAsking ? boardIn(boardArea) : elements[0]);
  }

  /** @param {string} text @param {MoveMark[]} answer */
  function ask(text = task, answer = []) {
    replaying.abort();
    isAsking = true;
    show(start);
    board.showMarks([...marks, ...answer]);
    status.show(text);
    setActions(answerButton);
  }

  /** @param {Verdict} verdict */
  async function verdictMessage(verdict) {
    const { solved, outlook, explanation } = verdict;
    const ending = sequelMessage(verdict, start.seat);
    if (solved) return `${await praise()} ${ending}${explanation ? " Another move is better still." : ""}`;
    const stillWins = outlook.exact && leadOf(outlook, start.seat) > 0;
    const why = withOpponent(explanation ?? "", start, start.seat);
    return stillWins ? `That wins, but another move wins by more. ${why}` : `Not that one. ${why} ${ending}`;
  }

  /** @param {string | undefined} move Without one, the answer is marked until the person makes it. */
  async function attempt(move) {
    if (move && !isAsking) return;
    isAsking = false;
    setEnabled(answerButton, false);
    try {
      const verdict = await judge(move);
      const ending = outlookMessage(verdict.outlook, start.seat, "You");
      if (!move)
        return ask(`This is the way. ${ending} Now play it yourself.`, [{ move: verdict.move, kind: "suggested" }]);
      status.show(await verdictMessage(verdict));
      playSound(verdict.solved ? "win" : "loss");
      setActions(...(verdict.solved ? onward(move) : [answerButton, againButton]));
      replay(verdict.line);
    } catch (error) {
      ask();
      status.element.replaceChildren(
        html("span", {}, html("span", { class: "error" }, formatError(error)), ` ${task}`),
      );
    }
  }

  /** @param {GameState[]} line */
  async function replay(line) {
    replaying = new AbortController();
    const { signal } = replaying;
    for (const position of line) {
      show(position);
      await sleep(MOVE_MS);
      if (signal.aborted) return;
    }
  }

  document.title = `${title} · Lionshare`;
  keepOwnColour(screen, start);
  ask();
  return screen;
}
