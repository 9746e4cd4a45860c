/** @import { TrianglesBoard } from "../../../types/app.js" */
/** @import { BoardView, GameModule } from "../../js/game-module.js" */
/** @import { RadioGroup } from "../../js/radio-group.js" */
import { html } from "../../js/dom.js";
import { mountBoard } from "./board.js";
import { boardLink, pointsIn } from "./link.js";
import { cover, lessons } from "./picture.js";

/** @type {RadioGroup[]} */
const RULES = [
  {
    name: "scoring",
    label: "Score by",
    options: [
      ["count", "Count"],
      ["area", "Area"],
    ],
    defaultValue: "count",
  },
  {
    name: "extra_move",
    label: "A capture",
    options: [
      ["false", "Ends a turn"],
      ["true", "Moves again"],
    ],
    defaultValue: "false",
  },
];

/** @type {GameModule<TrianglesBoard>} */
export const triangles = {
  kind: "triangles",
  title: "Triangles",
  tagline: "Join the points, and close the most triangles.",
  coverPicture: cover,
  illustratedRules: lessons,
  setupFields(link, isRated) {
    /** @type {RadioGroup["options"]} */
    const options = ["12", "16", "20", "25", "30"].map((count) => [count, count]);
    const points = { name: "points", label: "Points", options, defaultValue: "12" };
    if (isRated) return [points, ...RULES];
    if (link.has("board")) options.push(["own", "Own"]);
    const text = link.has("board") ? `Edit this board of ${pointsIn(link).length} points` : "Make your own board";
    return [points, ...RULES, html("a", { class: "note", href: `/editor?${link}` }, text)];
  },
  ruleOptions(answers, link) {
    const own = { board: pointsIn(link), clearance: Number(link.get("clearance")) };
    const layout = answers.get("points") === "own" ? own : { points: Number(answers.get("points")) };
    return {
      ...layout,
      scoring: /** @type {TrianglesBoard["scoring"]} */ (answers.get("scoring")),
      extra_move: answers.get("extra_move") === "true",
    };
  },
  rematchOptions: ({ points, scoring, extra_move, clearance }) => ({
    ...(clearance ? { points: points.length } : { board: points }),
    scoring,
    extra_move,
  }),
  shareQuery: ({ points, scoring, extra_move, clearance }) => boardLink(points, { scoring, extra_move, clearance }),
  analysisLimits: { graphMs: 150, listedMoves: 100 },
  moveLabel: (move) => move,
  createBoard(host) {
    /** @type {BoardView<TrianglesBoard> | undefined} */
    let board;
    return {
      render(state) {
        board ??= mountBoard(host, state);
        board.render(state);
      },
      showMarks: (marks) => board?.showMarks(marks),
    };
  },
};
