/** @import { RuleOptions, TrianglesBoard } from "../../../types/app.js" */
/** @import { GameModule } from "../../js/game-module.js" */
/** @import { RadioGroup, RadioOption } from "../../js/radio-group.js" */
import { html } from "../../js/dom.js";
import { createBoard } from "./board.js";
import { coverPicture, illustratedRules } from "./illustrations.js";
import { boardQuery, pointsFromQuery } from "./share-link.js";

const POINT_COUNTS = ["12", "16", "20", "25", "30"];

/** @type {RadioGroup[]} */
const RULE_FIELDS = [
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

/** @param {boolean} offerCustomBoard @returns {RadioGroup} */
function pointsField(offerCustomBoard) {
  /** @type {RadioOption[]} */
  const options = POINT_COUNTS.map((count) => [count, count]);
  if (offerCustomBoard) options.push(["own", "Own"]);
  return { name: "points", label: "Points", options, defaultValue: "12" };
}

/** @param {URLSearchParams} query */
function editorLink(query) {
  const text = query.has("board")
    ? `Edit this board of ${pointsFromQuery(query).length} points`
    : "Make your own board";
  return html("a", { class: "note", href: `/editor?${query}` }, text);
}

/** @param {URLSearchParams} query @param {boolean} isRated */
function setupFields(query, isRated) {
  if (isRated) return [pointsField(false), ...RULE_FIELDS];
  return [pointsField(query.has("board")), ...RULE_FIELDS, editorLink(query)];
}

/** @param {FormData} form @param {URLSearchParams} query @returns {RuleOptions} */
function ruleOptions(form, query) {
  const rules = {
    scoring: String(form.get("scoring")),
    extra_move: form.get("extra_move") === "true",
  };
  if (form.get("points") !== "own") return { points: Number(form.get("points")), ...rules };
  return { board: pointsFromQuery(query), clearance: Number(query.get("clearance")), ...rules };
}

/** A random board is replaced by a new one of its size, and a custom board is kept. @param {TrianglesBoard} board */
function rematchOptions({ points, scoring, extra_move, clearance }) {
  // The state doesn't say which kind a board is, but by default only a random one has a clearance.
  const isRandomBoard = clearance > 0;
  return isRandomBoard ? { points: points.length, scoring, extra_move } : { board: points, scoring, extra_move };
}

/** @type {GameModule<TrianglesBoard>} */
export const triangles = {
  kind: "triangles",
  title: "Triangles",
  tagline: "Join the points, and close the most triangles.",
  coverPicture,
  illustratedRules,
  setupFields,
  ruleOptions,
  rematchOptions,
  shareQuery: ({ points, scoring, extra_move, clearance }) => boardQuery(points, { scoring, extra_move, clearance }),
  analysisLimits: { graphMs: 150, listedMoves: 100 },
  moveLabel: (move) => move,
  createBoard,
};
