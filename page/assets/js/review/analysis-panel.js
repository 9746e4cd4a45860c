/** @import { GameState, Judgement } from "../../../types/app.js" */
/** @import { BoardView, GameModule, MoveMark } from "../game-module.js" */
/** @import { Mistake } from "./mistakes.js" */
import * as api from "../api.js";
import { html } from "../dom.js";
import { formatLoss } from "../format.js";
import { outlookMessage, withOpponent } from "../messages.js";
import { isYou, opponentName, playerName } from "../players.js";
import { createStatusLine } from "../status-line.js";
import { createEvaluationGraph } from "./evaluation-graph.js";
import { mistakeCard, worstMistakes } from "./mistakes.js";
import { createMoveList } from "./move-list.js";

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
 * @param {{game: GameModule, state: GameState, steps: number[], showMarks: BoardView<unknown>["showMarks"]}} review
 * @param {{onSeek: (index: number) => void, onRetry: (mistake: Mistake) => void}} listeners
 */
export function createAnalysisPanel({ game, state, steps, showMarks }, { onSeek, onRetry }) {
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
  const moveList = createMoveList(game, state, showSuggestion);

  /** @template Reply @param {() => Promise<Reply>} send */
  const ask = (send) => api.throughOutages(send, progress.showError);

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
      judgements[index] = await ask(() => api.judge(state.id, steps[index]));
      renderGraph([]);
      if (index === shownIndex || index === count - 1) renderPosition();
    }
  }

  /** @param {string} title @param {Mistake[]} mistakes */
  async function mistakeList(title, mistakes) {
    const cards = [];
    for (const mistake of mistakes) {
      const sentence = await ask(() => api.explain(state.id, steps[mistake.index]));
      const listeners = { onShow: () => onSeek(mistake.index), onRetry: () => onRetry(mistake) };
      explanations[mistake.index] = withOpponent(sentence, state, mistake.seat);
      cards.push(mistakeCard(state, mistake, explanations[mistake.index], listeners));
    }
    return cards.length ? [html("h2", {}, title), html("ol", {}, ...cards)] : [];
  }

  async function findMistakes() {
    await judgeMoves();
    const { own, others } = worstMistakes(state, judgements, steps);
    const isPlayer = isYou(state, state.seat);
    const ownList = await mistakeList(isPlayer ? "Your mistakes" : "The worst mistakes", own);
    const otherList = await mistakeList(`${opponentName(state)}’s mistakes`, others);
    const praise = html("h2", {}, isPlayer ? "You made no clear mistake" : "There was no clear mistake");
    mistakeArea.replaceChildren(...(own.length ? ownList : [praise]), ...otherList);
    renderGraph(own);
  }

  /** @param {string} move */
  function showSuggestion(move) {
    const judgement = judgements[shownIndex ?? 0];
    showMarks([...(judgement ? [playedMark(judgement)] : []), { move, kind: "suggested" }]);
  }

  function renderPosition() {
    if (shownIndex === undefined) return;
    const [outlook, judgement] = [outlookAt(shownIndex), judgements[shownIndex]];
    const isOver = shownIndex === steps.length - 1 && state.result && !state.result.forfeit;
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
    moveList.showStep(steps[index]);
    renderPosition();
  }

  findMistakes().catch(progress.showError);
  const position = html("div", { class: "position-notes" }, key, explanationLine, outlookLine);
  const element = html("div", { class: "analysis" }, position, mistakeArea, graph.element, moveList.element);
  return { element, showPosition };
}
