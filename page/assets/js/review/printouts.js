// What bots printed during a game, and the marks that they asked for.

/** @import { GameState, Seat } from "../../../types/app.js" */
/** @import { GameModule, MoveMark } from "../game-module.js" */
import { botLog } from "../bot-log.js";
import { html } from "../dom.js";
import { playerName } from "../players.js";

/** @typedef {{step: number, seat: Seat, text: string}} Printout `step` is the position that the bot was asked about. */

/**
 * @param {GameModule} game
 * @param {GameState} state
 * @param {number[]} steps The steps of the review's positions.
 * @param {Printout[]} printouts
 */
export function createPrintouts(game, state, steps, printouts = []) {
  const element = html("div", { class: "printouts", hidden: printouts.length === 0 });

  /** @param {Printout} printout @returns {MoveMark[]} */
  function marksIn({ text }) {
    const words = text.split("\n").flatMap((line) => (line.startsWith("mark ") ? line.split(/\s+/).slice(1) : []));
    return words.filter((word) => game.canMark(word, state.board)).map((move) => ({ move, kind: "printed" }));
  }

  /** Shows those of the move that led to a position, and gives their marks. @param {number} index */
  function show(index) {
    // A bot that forfeited printed for a move that it never made.
    const end = index === steps.length - 1 ? Number.POSITIVE_INFINITY : steps[index];
    const shown = printouts.filter(({ step }) => step >= (steps[index - 1] ?? 0) && step < end);
    // A forfeit's own log may already show it.
    const logs = shown
      .filter(({ text }) => !(index === steps.length - 1 && state.result?.forfeit?.reason.endsWith(text)))
      .map(({ step, seat, text }) => botLog(`${playerName(state, seat)} printed after move ${step - steps[0]}`, text));
    element.replaceChildren(
      ...(shown.length ? logs : [html("p", { class: "note" }, "Nothing was printed for this move.")]),
    );
    return shown.flatMap(marksIn);
  }

  return { element, show };
}
