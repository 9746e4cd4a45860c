/** @import { Game, Table } from "../../js/types.js" */
/** @import { Board, Phase } from "./types.js" */
import { html } from "../../js/dom.js";
import { isWatching, SEATS } from "../../js/words.js";
import { mountCutting } from "./cutting.js";
import { mountDraft, openRound } from "./draft.js";
import { cover, cutterIcon, lessons } from "./picture.js";

/** @param {Table} table @param {Board} board */
function showKits(table, { rounds }) {
  for (const seat of SEATS) {
    const slots = rounds.map(({ size, cutters }) =>
      cutters ? cutterIcon(cutters[seat], seat, 3) : html("span", {}, String(size)),
    );
    table.kits[seat].replaceChildren(html("div", { class: "owned-cutters" }, ...slots));
  }
}

/** @type {Game<Board>} */
export const cookies = {
  name: "cookies",
  title: "Cookies",
  tagline: "Design your cutters, and cut the most dough.",
  cover,
  lessons,
  choices: () => [
    {
      name: "side",
      label: "Dough",
      values: [
        ["20", "Five minutes"],
        ["50", "Full 50×50"],
      ],
      initial: "20",
    },
  ],
  options: (answers) => ({ side: Number(answers.get("side")) }),
  optionsOf: ({ side, rounds }) => ({
    side,
    sizes: String(rounds.map(({ size }) => size)) === "11,8,5" ? null : rounds.map(({ size }) => size),
  }),
  study: { ms: 15, moves: 3 },
  moveName: (_, rank) => `Choice ${rank + 1}`,
  mount(table) {
    /** @type {Map<string, Phase>} */
    const phases = new Map();
    /** @type {Phase | undefined} */
    let current;
    return {
      show(scene) {
        const isDrafting = openRound(scene.board) && !isWatching(scene) && !scene.result;
        const name = isDrafting ? `draft ${scene.seat}` : "cutting";
        const phase = phases.get(name) ?? (isDrafting ? mountDraft : mountCutting)(table, scene);
        phases.set(name, phase);
        if (phase !== current) {
          const hadFocus = [table.stage, table.controls].some((part) => part.contains(document.activeElement));
          table.stage.replaceChildren(phase.stage);
          table.controls.replaceChildren(...phase.controls);
          if (hadFocus) /** @type {HTMLElement | null} */ (table.stage.querySelector('[tabindex="0"]'))?.focus();
        }
        current = phase;
        showKits(table, scene.board);
        phase.show(scene);
      },
      mark: (marks) => current?.mark(marks),
    };
  },
};
