/** @import { BoardView, Choice, Game } from "../../js/types.js" */
/** @import { Board } from "./types.js" */
import { html } from "../../js/dom.js";
import { mountBoard } from "./board.js";
import { boardLink, pointsIn } from "./link.js";
import { cover, lessons } from "./picture.js";

/** @type {Choice[]} */
const RULES = [
  {
    name: "scoring",
    label: "Score by",
    values: [
      ["count", "Count"],
      ["area", "Area"],
    ],
    initial: "count",
  },
  {
    name: "extra_move",
    label: "A capture",
    values: [
      ["false", "Ends a turn"],
      ["true", "Moves again"],
    ],
    initial: "false",
  },
];

/** @type {Game<Board>} */
export const triangles = {
  name: "triangles",
  title: "Triangles",
  tagline: "Join the points, and close the most triangles.",
  cover,
  lessons,
  choices(link, isRated) {
    /** @type {Choice["values"]} */
    const values = ["12", "16", "20", "25", "30"].map((count) => [count, count]);
    const points = { name: "points", label: "Points", values, initial: "12" };
    if (isRated) return [points, ...RULES];
    if (link.has("board")) values.push(["own", "Own"]);
    const text = link.has("board") ? `Edit this board of ${pointsIn(link).length} points` : "Make your own board";
    return [points, ...RULES, html("a", { class: "note", href: `/editor?${link}` }, text)];
  },
  options(answers, link) {
    const own = { board: pointsIn(link), clearance: Number(link.get("clearance")) };
    const layout = answers.get("points") === "own" ? own : { points: Number(answers.get("points")) };
    return { ...layout, scoring: answers.get("scoring"), extra_move: answers.get("extra_move") === "true" };
  },
  optionsOf: ({ points, scoring, extra_move, clearance }) => ({
    ...(clearance ? { points: points.length } : { board: points }),
    scoring,
    extra_move,
  }),
  linkTo: ({ points, scoring, extra_move, clearance }) => boardLink(points, { scoring, extra_move, clearance }),
  study: { ms: 150, moves: 100 },
  moveName: (move) => move,
  mount(table) {
    /** @type {BoardView<Board> | undefined} */
    let board;
    return {
      show(scene) {
        board ??= mountBoard(table, scene);
        board.show(scene);
      },
      mark: (marks) => board?.mark(marks),
    };
  },
};
