/** @import { Analysis, GameState } from "../../../types/app.js" */
/** @import { BoardView, GameModule, MoveMark } from "../game-module.js" */
import * as api from "../api.js";
import { button, html } from "../dom.js";
import { marginFor, nameOf } from "../words.js";
import { createGraph } from "./graph.js";
import { worstMoves } from "./mistakes.js";

/** The slider must rest this long before its position gets a longer look. */
const REST_MS = 150;
const CLOSE_LOOK_MS = 1200;

/**
 * The engine's part of a review: the graph, the worst moves, and the moves of the position on show.
 * @param {{game: GameModule, state: GameState<unknown>, steps: number[], moves: string[], board: BoardView<unknown>}} review
 * @param {{seek: (index: number) => void, complain: (error: unknown) => void}} listener
 */
export function createStudy({ game, state, steps, moves, board }, { seek, complain }) {
  /** @type {Analysis[]} */
  const analyses = [];
  // Sealed offers come in pairs, and are not judged.
  const played = steps.map((step, index) => (steps[index + 1] === step + 1 ? moves[step] : undefined));
  const graph = createGraph(steps.length, seek);
  const legend = html("p", { class: "note legend" }, "Analysing…");
  const mistakes = html("div", { class: "mistakes" });
  const outlook = html("p", { class: "outlook" });
  const lines = html("div", { class: "best-moves", role: "group", "aria-label": "The best moves" });
  let looking = new AbortController();

  function redraw(isWhole = true) {
    const worst = worstMoves(analyses, played, (state.score[0] + state.score[1]) / Math.max(steps.length, 1) / 2);
    graph.draw(analyses, isWhole ? worst.map(({ index }) => index) : []);
    if (!isWhole) return;
    legend.textContent = "Dotted is estimated, solid is proved. The worst moves:";
    const rows = worst.map(({ index, seat, loss, exact }) => {
      const cost = marginFor({ margin: -loss, exact }, 0);
      return button(`${index + 1}. ${nameOf(state, seat)} ${cost}`, () => seek(index), {
        class: exact ? "proved" : "estimated",
      });
    });
    mistakes.replaceChildren(...rows);
  }

  /** From the end, where the solver reaches. */
  async function survey() {
    for (let index = steps.length - 1; index >= 0; index--) {
      const analysis = await api.analyse(state.id, { step: steps[index], moves: 1, ms: game.analysisLimits.graphMs });
      analyses[index] ??= analysis;
      if (index % Math.ceil(steps.length / 60) === 0) redraw(index === 0);
    }
  }

  /** @param {Analysis} analysis @param {number} index */
  function list({ seat, outlook: value, moves: best }, index) {
    const name = `${nameOf(state, seat)}: ${marginFor(value, seat)}`;
    outlook.textContent = value.exact ? `${name} with best play, proved` : `${name}, estimated`;
    const made = played[index];
    /** @type {MoveMark[]} */
    const actual = made ? [{ move: made, kind: "played" }] : [];
    /** @param {string} move */
    const point = (move) => board.showMarks([...actual, { move, kind: "suggested" }]);
    const chips = best.map(({ move, outlook: after }, rank) => {
      const text = `${game.moveLabel(move, rank)}${move === made ? " (played)" : ""}: ${marginFor(after, seat)}`;
      return button(text, () => point(move), { class: after.exact ? "proved" : "estimated" });
    });
    lines.replaceChildren(...chips);
    if (best.length) point(best[0].move);
  }

  survey().catch(complain);
  return {
    element: html("div", { class: "analysis" }, graph.element, legend, mistakes, outlook, lines),
    /** @param {number} index */
    async show(index) {
      looking.abort();
      looking = new AbortController();
      const { signal } = looking;
      graph.point(index);
      outlook.textContent = "Thinking…";
      lines.replaceChildren();
      if (analyses[index]) list(analyses[index], index);
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
      const query = { step: steps[index], moves: game.analysisLimits.listedMoves, ms: CLOSE_LOOK_MS };
      const analysis = await api.analyse(state.id, query, signal).catch((error) => signal.aborted || complain(error));
      if (typeof analysis === "object" && !signal.aborted) list(analysis, index);
    },
  };
}
