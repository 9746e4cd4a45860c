/** @import { Analysis, GameState } from "../../../types/app.js" */
/** @import { GameModule } from "../game-module.js" */
import * as api from "../api.js";
import { button, html } from "../dom.js";
import { formatError, formatMargin } from "../format.js";
import { playerName } from "../players.js";
import { sleep } from "../sleep.js";

/** The slider must rest this long before its position is analysed. */
const DEBOUNCE_MS = 150;
const ANALYSIS_MS = 1200;

/**
 * The best moves of a position and their values. It is folded away, and searches only while it is open.
 * @param {GameModule} game
 * @param {GameState} state
 * @param {(move: string) => void} onPick
 */
export function createMoveList(game, state, onPick) {
  let search = new AbortController();
  let step = state.step;
  const list = html("div", { class: "best-moves" });
  const element = html("details", {}, html("summary", {}, "Other moves"), list);

  /** @param {string} text */
  const note = (text) => html("p", { class: "note" }, text);

  /** @param {Analysis} analysis */
  function render({ seat, moves }) {
    const buttons = moves.map(({ move, outlook }, rank) =>
      button(`${game.moveLabel(move, rank)}: ${formatMargin(outlook, seat)}`, () => onPick(move), {
        class: outlook.exact ? "proved" : "estimated",
      }),
    );
    const key = `${playerName(state, seat)} would end this far ahead. ≈ marks an estimate.`;
    list.replaceChildren(note(moves.length ? key : "No moves are left."), ...buttons);
  }

  async function update() {
    search.abort();
    if (!element.open) return;
    search = new AbortController();
    const { signal } = search;
    /** @param {unknown} error */
    const showError = (error) => signal.aborted || list.replaceChildren(note(formatError(error)));
    list.replaceChildren(note("Thinking…"));
    await sleep(DEBOUNCE_MS);
    const send = () => api.analyse(state.id, { step, moves: game.listedMoves, ms: ANALYSIS_MS }, signal);
    await api.throughOutages(send, showError, signal).then((analysis) => signal.aborted || render(analysis), showError);
  }

  element.addEventListener("toggle", update);
  return {
    element,
    /** @param {number} latest */
    showStep(latest) {
      step = latest;
      update();
    },
  };
}
