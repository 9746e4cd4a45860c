/** @import { Analysis, AnalysisRequest, GameState } from "../../../types/app.js" */
/** @import { BoardView, GameModule, MoveMark } from "../game-module.js" */
/** @import { Mistake } from "./mistakes.js" */
import * as api from "../api.js";
import { button, html } from "../dom.js";
import { formatError, formatMargin } from "../format.js";
import { outlookMessage } from "../messages.js";
import { playerName } from "../players.js";
import { sleep } from "../sleep.js";
import { createEvaluationGraph } from "./evaluation-graph.js";
import { worstMistakes } from "./mistakes.js";

/** The slider must rest this long before its position gets a deep analysis. */
const DEBOUNCE_MS = 150;
const DEEP_ANALYSIS_MS = 1200;
/** About how many times the graph is redrawn while it fills in. */
const GRAPH_REDRAWS = 60;

/** @param {boolean} exact */
const certaintyClass = (exact) => (exact ? "proved" : "estimated");

/**
 * The move played in each position. A position that is left by several moves at once, as in a draft, has none.
 * @param {number[]} steps
 * @param {string[]} moves
 */
function movesByPosition(steps, moves) {
  return steps.map((step, index) => (steps[index + 1] === step + 1 ? moves[step] : undefined));
}

/**
 * The engine's part of a review: the graph, the worst mistakes, and the best moves in the current position.
 * @param {{game: GameModule, state: GameState, steps: number[], moves: string[], board: BoardView<unknown>}} review
 * @param {{onSeek: (index: number) => void}} listeners
 */
export function createAnalysisPanel({ game, state, steps, moves, board }, { onSeek }) {
  /** By position. It fills in from the end. @type {Analysis[]} */
  const quickAnalyses = [];
  const playedMoves = movesByPosition(steps, moves);
  let deepAnalysis = new AbortController();

  const graph = createEvaluationGraph(steps.length, onSeek);
  const legend = html("p", { class: "note legend" }, "Analysing…");
  const mistakeList = html("div", { class: "mistakes" });
  const outlookLine = html("p", { class: "outlook" });
  const bestMoveList = html("div", { class: "best-moves", role: "group", "aria-label": "The best moves" });

  /**
   * An outage is shown in `line` until it is over.
   * @param {AnalysisRequest} query
   * @param {HTMLElement} line
   * @param {AbortSignal} [signal]
   */
  function analyse(query, line, signal) {
    const send = () => api.analyse(state.id, query, signal);
    return api.throughOutages(send, (error) => line.replaceChildren(formatError(error)), signal);
  }

  /** Works backwards, because the solver can prove the last positions. */
  async function analyseWholeGame() {
    const redrawInterval = Math.ceil(steps.length / GRAPH_REDRAWS);
    for (let index = steps.length - 1; index >= 0; index--) {
      const query = { step: steps[index], moves: 1, ms: game.analysisLimits.graphMs };
      quickAnalyses[index] = await analyse(query, legend);
      legend.textContent = "Analysing…";
      if (index % redrawInterval === 0) graph.render(quickAnalyses, []);
    }
    renderMistakes();
  }

  function renderMistakes() {
    const pointsPerPosition = (state.score[0] + state.score[1]) / Math.max(steps.length, 1);
    const mistakes = worstMistakes(quickAnalyses, playedMoves, pointsPerPosition / 2);
    const indexes = mistakes.map(({ index }) => index);
    graph.render(quickAnalyses, indexes);
    legend.textContent = "Dotted is estimated, solid is proved. The worst moves:";
    mistakeList.replaceChildren(...mistakes.map(mistakeButton));
  }

  /** @param {Mistake} mistake */
  function mistakeButton({ index, seat, loss, exact }) {
    const label = `${index + 1}. ${playerName(state, seat)} ${formatMargin({ margin: -loss, exact }, 0)}`;
    return button(label, () => onSeek(index), { class: certaintyClass(exact) });
  }

  /** @param {string} suggested @param {string | undefined} played */
  function markMoves(suggested, played) {
    /** @type {MoveMark[]} */
    const playedMarks = played ? [{ move: played, kind: "played" }] : [];
    board.showMarks([...playedMarks, { move: suggested, kind: "suggested" }]);
  }

  /** @param {Analysis} analysis @param {string | undefined} played */
  function renderBestMoves(analysis, played) {
    const { seat } = analysis;
    outlookLine.textContent = outlookMessage(analysis.outlook, seat, playerName(state, seat));
    const buttons = analysis.moves.map(({ move, outlook }, rank) => {
      const label = `${game.moveLabel(move, rank)}${move === played ? " (played)" : ""}: ${formatMargin(outlook, seat)}`;
      return button(label, () => markMoves(move, played), { class: certaintyClass(outlook.exact) });
    });
    bestMoveList.replaceChildren(...buttons);
    const [best] = analysis.moves;
    if (best) markMoves(best.move, played);
  }

  /** Shows a position's quick analysis at once, and a deep one when it arrives. @param {number} index */
  async function showPosition(index) {
    deepAnalysis.abort();
    deepAnalysis = new AbortController();
    const { signal } = deepAnalysis;
    graph.moveCursor(index);
    outlookLine.textContent = "Thinking…";
    bestMoveList.replaceChildren();
    if (quickAnalyses[index]) renderBestMoves(quickAnalyses[index], playedMoves[index]);

    await sleep(DEBOUNCE_MS);
    try {
      const query = { step: steps[index], moves: game.analysisLimits.listedMoves, ms: DEEP_ANALYSIS_MS };
      const analysis = await analyse(query, outlookLine, signal);
      if (!signal.aborted) renderBestMoves(analysis, playedMoves[index]);
    } catch (error) {
      if (!signal.aborted) outlookLine.textContent = formatError(error);
    }
  }

  analyseWholeGame().catch((error) => legend.replaceChildren(formatError(error)));
  const element = html("div", { class: "analysis" }, graph.element, legend, mistakeList, outlookLine, bestMoveList);
  return { element, showPosition };
}
