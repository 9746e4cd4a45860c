/** @import { GameState, Verdict } from "../../../types/app.js" */
/** @import { GameModule, MoveMark } from "../game-module.js" */
import { button, html, ignoreTapsBriefly, quietButton, setEnabled } from "../dom.js";
import { createGameParts } from "../game-parts.js";
import { outlookMessage, withOpponent } from "../messages.js";
import { keepOwnColour } from "../scoreboard.js";
import { sleep } from "../sleep.js";
import { playSound } from "../sound.js";

/** The time for which each move of an answer is shown. */
const MOVE_MS = 900;

/**
 * What a puzzle, a lesson or a review makes of an exercise.
 * @typedef {object} Framing
 * @property {string} title
 * @property {string} task
 * @property {MoveMark[]} [marks] They are shown with the task.
 * @property {(move: string | undefined) => Promise<Verdict>} judge Without a move, it gives the answer.
 * @property {() => Promise<string>} praise
 * @property {HTMLElement[]} onward The controls for when it is solved, with the main one first.
 */

/**
 * The screen on which one move is asked for, and best play after it is shown.
 * @param {GameModule} game
 * @param {GameState} start
 * @param {Framing} framing
 */
export function exerciseScreen(game, start, { title, task, marks = [], judge, praise, onward }) {
  /** A board takes a new revision for a new position. */
  let revision = 0;
  let replaying = new AbortController();
  let isAsking = false;

  const { scoreboard, status, boardArea, controls, board } = createGameParts(game, {
    playMove: attempt,
    explainRefusal: (move) => attempt(move).then(() => null),
  });
  const actions = html("div", { class: "buttons" });
  const againButton = button("Try again", ask);
  const answerButton = quietButton("Show me", showAnswer);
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
    ignoreTapsBriefly(actions);
    actions.replaceChildren(...elements);
    setEnabled(answerButton, true);
  }

  function ask() {
    replaying.abort();
    isAsking = true;
    show(start);
    board.showMarks(marks);
    status.show(task);
    setActions(answerButton);
  }

  function showAnswer() {
    ask();
    attempt(undefined);
  }

  /** @param {Verdict} verdict @param {boolean} wasShown */
  async function verdictMessage({ solved, outlook, explanation }, wasShown) {
    const ending = outlookMessage(outlook, start.seat, "You");
    if (wasShown) return `This is the way. ${ending} Now try it yourself.`;
    if (solved) return `${await praise()} ${ending}`;
    const stillWins = outlook.exact && (start.seat === 0 ? outlook.margin : -outlook.margin) > 0;
    const why = withOpponent(explanation ?? "", start, start.seat);
    return stillWins ? `That wins, but another move wins by more. ${why}` : `Not that one. ${why} ${ending}`;
  }

  /** @param {string | undefined} move Without one, the answer is shown. */
  async function attempt(move) {
    if (!isAsking) return;
    isAsking = false;
    setEnabled(answerButton, false);
    try {
      const verdict = await judge(move);
      status.show(await verdictMessage(verdict, !move));
      if (move) playSound(verdict.solved ? "win" : "loss");
      setActions(...(verdict.solved ? onward : [answerButton, againButton]));
      replay(move ? verdict.line : [start, ...verdict.line]);
    } catch (error) {
      isAsking = true;
      setEnabled(answerButton, true);
      status.showError(error);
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
