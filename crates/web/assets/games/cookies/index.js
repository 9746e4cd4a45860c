/** @import { CookiesBoard } from "../../../types/app.js" */
/** @import { BoardHost, BoardView, GameModule } from "../../js/game-module.js" */
import { html } from "../../js/dom.js";
import { isWatching, SEATS } from "../../js/players.js";
import { mountCutting } from "./cutting.js";
import { mountDraft, openRound } from "./draft.js";
import { cover, cutterIcon, lessons } from "./picture.js";

/** @typedef {BoardView<CookiesBoard> & {stage: HTMLElement, controls: HTMLElement[]}} PhaseView */

/** @param {BoardHost} host @param {CookiesBoard} board */
function showKits(host, { rounds }) {
  for (const seat of SEATS) {
    const slots = rounds.map(({ size, cutters }) =>
      cutters ? cutterIcon(cutters[seat], seat, 3) : html("span", {}, String(size)),
    );
    host.inventories[seat].replaceChildren(html("div", { class: "owned-cutters" }, ...slots));
  }
}

/** @type {GameModule<CookiesBoard>} */
export const cookies = {
  kind: "cookies",
  title: "Cookies",
  tagline: "Design your cutters, and cut the most dough.",
  coverPicture: cover,
  illustratedRules: lessons,
  setupFields: () => [
    {
      name: "side",
      label: "Dough",
      options: [
        ["20", "Five minutes"],
        ["50", "Full 50×50"],
      ],
      defaultValue: "20",
    },
  ],
  ruleOptions: (answers) => ({ side: Number(answers.get("side")) }),
  rematchOptions: ({ side, rounds }) => ({
    side,
    sizes: String(rounds.map(({ size }) => size)) === "11,8,5" ? null : rounds.map(({ size }) => size),
  }),
  analysisLimits: { graphMs: 15, listedMoves: 3 },
  moveLabel: (_, rank) => `Choice ${rank + 1}`,
  createBoard(host) {
    /** @type {Map<string, PhaseView>} */
    const phases = new Map();
    /** @type {PhaseView | undefined} */
    let current;
    return {
      render(state) {
        const isDrafting = openRound(state.board) && !isWatching(state) && !state.result;
        const name = isDrafting ? `draft ${state.seat}` : "cutting";
        const phase = phases.get(name) ?? (isDrafting ? mountDraft : mountCutting)(host, state);
        phases.set(name, phase);
        if (phase !== current) {
          const hadFocus = [host.boardArea, host.controls].some((part) => part.contains(document.activeElement));
          host.boardArea.replaceChildren(phase.stage);
          host.controls.replaceChildren(...phase.controls);
          if (hadFocus) /** @type {HTMLElement | null} */ (host.boardArea.querySelector('[tabindex="0"]'))?.focus();
        }
        current = phase;
        showKits(host, state.board);
        phase.render(state);
      },
      showMarks: (marks) => current?.showMarks(marks),
    };
  },
};
