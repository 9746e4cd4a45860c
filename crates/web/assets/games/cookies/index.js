/** @import { Game, Scene, Table } from "../../js/types.js" */
/** @import { Board } from "./types.js" */
import { html } from "../../js/dom.js";
import { SEATS } from "../../js/words.js";
import { mountCutting } from "./cutting.js";
import { mountDraft, openRound } from "./draft.js";
import { cover, cutterIcon } from "./picture.js";

/** @param {Table} table @param {Board} board */
function showKits(table, { rounds }) {
  for (const seat of SEATS) {
    const slots = rounds.map(({ size, cutters }) =>
      cutters ? cutterIcon(cutters[seat], seat, 3) : html("span", {}, String(size)),
    );
    table.kits[seat].replaceChildren(html("div", { class: "rack" }, ...slots));
  }
}

/** @type {Game<Board>} */
export const cookies = {
  name: "cookies",
  title: "Cookies",
  tagline: "Design your cutters, and cut the most dough.",
  rules: [
    "First design your cutters, of 11, 8 and 5 cells. You both offer one in secret. If they are the same, that is a clash and you offer again; after five clashes you each get one of the five by lot.",
    "Then take turns to cut a cookie from the dough, and score its size. Cutters turn but never flip, and the game’s first cut takes the smallest.",
    "A player with no room is skipped. When neither can cut, the most dough wins.",
  ],
  choices: [
    {
      name: "side",
      label: "Dough",
      values: [
        [20, "Small 20×20"],
        [50, "Full 50×50"],
      ],
      initial: 20,
    },
  ],
  cover,
  optionsOf: ({ side }) => ({ side }),
  mount(table) {
    /** @type {Map<typeof mountDraft, (scene: Scene<Board>) => void>} */
    const mounted = new Map();
    return (scene) => {
      const phase = openRound(scene.board) ? mountDraft : mountCutting;
      const show = mounted.get(phase) ?? phase(table, scene);
      mounted.set(phase, show);
      showKits(table, scene.board);
      show(scene);
    };
  },
};
