/** @import { GameState, Judgement } from "../../../types/app.js" */
/** @import { BoardView, MoveMark } from "../game-module.js" */
/** @import { Mistake } from "./mistakes.js" */
import { html } from "../dom.js";
import { formatLoss } from "../format.js";
import { outlookMessage, withOpponent } from "../messages.js";
import { playerName } from "../players.js";
import { createStatusLine } from "../status-line.js";
import { createEvaluationGraph } from "./evaluation-graph.js";
import { mistakeCard, mistakeLists } from "./mistakes.js";

/**
 * What judges a game's moves: the app, or a site's own worker. It may report an outage, and try again.
 * @typedef {object} Judge
 * @property {(step: number, onOutage: (error: unknown) => void) => Promise<Judgement | null>} judge
 * @property {(step: number, onOutage: (error: unknown) => void) => Promise<string>} explain
 */

/** @param {Judgement} judgement @returns {MoveMark} */
const playedMark = ({ played, loss }) => ({ move: played.move, kind: loss ? "mistake" : "played" });

/** The marks of a position, each with its words in the key. @param {Judgement} judgement @returns {[MoveMark, string][]} */
function marksOf(judgement) {
  if (!judgement.loss)
    return [[playedMark(judgement), `Played next: ${judgement.exact ? "a best move" : "no clear mistake"}`]];
  return [
    [playedMark(judgement), `Played next: costs ${formatLoss(judgement)}`],
    [{ move: judgement.best.move, kind: "suggested" }, "Better"],
  ];
}

/**
 * The engine's part of a review: the current position's outlook and marks, the worst mistakes, and the graph.
 * @param {{engine: Judge, state: GameState, steps: number[], showMarks: BoardView<unknown>["showMarks"]}} review
 * @param {{onSeek: (index: number) => void, onRetry?: (mistake: Mistake) => void}} listeners
 */
export function createAnalysisPanel({ engine, state, steps, showMarks }, { onSeek, onRetry }) {
  /** By position, with null where no move is judged. It fills in from the end. @type {(Judgement | null)[]} */
  const judgements = [];
  /** By position, for the listed mistakes. @type {string[]} */
  const explanations = [];
  /** @type {number | undefined} */
  let shownIndex;

  const progress = createStatusLine("note review-progress");
  const outlookLine = html("p", { class: "outlook" });
  const explanationLine = html("p", { class: "note" });
  const key = html("p", { class: "note key" });
  const mistakeArea = html("section", { class: "mistakes", "aria-label": "Mistakes" }, progress.element);
  const graph = createEvaluationGraph(state, steps.length, onSeek);

  /** Before a move, it is that of best play. After the last, it is that move's. @param {number} index */
  const outlookAt = (index) =>
    index < steps.length - 1 ? judgements[index]?.best.outlook : judgements[index - 1]?.played.outlook;

  /** @param {Mistake[]} mistakes */
  function renderGraph(mistakes) {
    const outlooks = steps.map((_, index) => outlookAt(index));
    graph.render(outlooks, mistakes);
  }

  async function judgeMoves() {
    const count = steps.length - 1;
    for (let index = count - 1; index >= 0; index--) {
      progress.show(`Looking for mistakes… ${Math.round(100 - (100 * (index + 1)) / count)}%`);
      judgements[index] = await engine.judge(steps[index], progress.showError);
      renderGraph([]);
      if (index === shownIndex || index === count - 1) renderPosition();
    }
  }

  /** @param {string} title @param {Mistake[]} mistakes */
  async function mistakeList(title, mistakes) {
    const cards = [];
    for (const mistake of mistakes) {
      const sentence = await engine.explain(steps[mistake.index], progress.showError);
      const listeners = { onShow: () => onSeek(mistake.index), onRetry: onRetry && (() => onRetry(mistake)) };
      explanations[mistake.index] = withOpponent(sentence, state, mistake.seat);
      cards.push(mistakeCard(state, mistake, explanations[mistake.index], listeners));
    }
    return [html("h2", {}, title), cards.length ? html("ol", {}, ...cards) : ""];
  }

  async function findMistakes() {
    await judgeMoves();
    const lists = mistakeLists(state, judgements, steps);
    const parts = [];
    for (const { title, mistakes } of lists) parts.push(...(await mistakeList(title, mistakes)));
    mistakeArea.replaceChildren(...parts);
    renderGraph(lists[0].mistakes);
    renderPosition();
  }

  /** @param {string} move */
  function showSuggestion(move) {
    const judgement = judgements[shownIndex ?? 0];
    showMarks([...(judgement ? [playedMark(judgement)] : []), { move, kind: "suggested" }]);
  }

  function renderPosition() {
    if (shownIndex === undefined) return;
    const [outlook, judgement] = [outlookAt(shownIndex), judgements[shownIndex]];
    // After a bot's forfeit, its author still wants to know how it stood.
    const { forfeit } = state.result ?? {};
    const isOver = shownIndex === steps.length - 1 && state.result && (!forfeit || forfeit.kind === "resignation");
    outlookLine.textContent =
      outlook && !isOver ? outlookMessage(outlook, state.seat, playerName(state, state.seat)) : "";
    explanationLine.textContent = explanations[shownIndex] ?? "";
    const marks = judgement ? marksOf(judgement) : [];
    showMarks(marks.map(([mark]) => mark));
    key.replaceChildren(...marks.map(([{ kind }, words]) => html("span", { class: kind }, words)));
  }

  /** @param {number} index */
  function showPosition(index) {
    shownIndex = index;
    graph.moveCursor(index);
    renderPosition();
  }

  findMistakes().catch(progress.showError);
  const position = html("div", { class: "position-notes" }, key, explanationLine, outlookLine);
  const element = html("div", { class: "analysis" }, position, graph.element, mistakeArea);
  return { element, showPosition, showSuggestion };
}
