/** @import { GameState, RuleOptions, TrianglesBoard } from "../../../types/app.js" */
/** @import { Choices, GameModule } from "../../js/game-module.js" */
/** @import { RadioGroup, RadioOption } from "../../js/radio-group.js" */
import { screenUrl } from "../../js/api.js";
import { html } from "../../js/dom.js";
import { inputRow } from "../../js/radio-group.js";
import { coverPicture, illustratedRules } from "./illustrations.js";
import { lesson } from "./lesson.js";
import { boardQuery, pointsFromLink } from "./share-link.js";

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
    label: "Extra turn after a triangle",
    options: [
      ["false", "No"],
      ["true", "Yes"],
    ],
    defaultValue: "false",
  },
];

/** @param {boolean} offerCustomBoard @returns {RadioGroup} */
function pointsField(offerCustomBoard) {
  /** @type {RadioOption[]} */
  const options = POINT_COUNTS.map((count) => [count, count]);
  options.push(["other", "Other"]);
  if (offerCustomBoard) options.push(["own", "Own"]);
  return { name: "points", label: "Points", options, defaultValue: "12" };
}

/** @param {Choices} choices */
function editorLink(choices) {
  const points = pointsFromLink(choices);
  const text = points.length ? `Edit this board of ${points.length} points` : "Make your own board";
  // A link must name its rules, or whoever opens it would get their own last choices.
  const defaults = Object.fromEntries(RULE_FIELDS.map(({ name, defaultValue }) => [name, defaultValue]));
  return html(
    "a",
    { class: "note", href: screenUrl("/editor", boardQuery(points, { ...defaults, ...choices })) },
    text,
  );
}

/** @param {Choices} choices @param {string} mode */
function setupFields(choices, mode) {
  const isRated = mode === "rated";
  const limits = { type: "number", min: isRated ? POINT_COUNTS[0] : 3, max: 64 };
  const count =
    choices.points === "other"
      ? [inputRow("How many", { name: "count", value: choices.count ?? "14", ...limits })]
      : [];
  if (isRated) return [pointsField(false), ...count, ...RULE_FIELDS];
  return [pointsField(choices.board !== undefined), ...count, ...RULE_FIELDS, editorLink(choices)];
}

/** @param {FormData} form @param {Choices} choices @returns {RuleOptions} */
function ruleOptions(form, choices) {
  const rules = {
    scoring: String(form.get("scoring")),
    extra_move: form.get("extra_move") === "true",
  };
  if (form.get("points") !== "own") return { points: Number(form.get("count") ?? form.get("points")), ...rules };
  return { board: pointsFromLink(choices), clearance: Number(choices.clearance ?? 0), ...rules };
}

/** A random board is replaced by a new one of its size, and a custom board is kept. @param {GameState<TrianglesBoard>} state */
function rematchOptions({ board: { points, scoring, extra_move, clearance }, own_board: isOwnBoard }) {
  // An imported or an older game doesn't say which it has, but by default only a random board has a clearance.
  if (isOwnBoard || clearance === 0) return { board: points, scoring, extra_move, clearance };
  return { points: points.length, scoring, extra_move };
}

/** @param {TrianglesBoard} board */
function maxScore({ points, scoring }) {
  const [width, height] = [0, 1]
    .map((axis) => points.map((point) => point[axis]))
    .map((all) => Math.max(...all) - Math.min(...all));
  return scoring === "area" ? width * height + 0.5 : 2 * points.length;
}

/** @type {GameModule<TrianglesBoard>} */
export const triangles = {
  kind: "triangles",
  title: "Triangles",
  tagline: "Join the points, and close the most triangles.",
  goal: "The most triangles win, once no line is left.",
  lesson,
  quickOptions: { points: 12 },
  ratedBoards: "A rated game has a random board of 12 to 64 points.",
  coverPicture,
  illustratedRules,
  setupFields,
  ruleOptions,
  rematchOptions,
  shareQuery: (board) => boardQuery(board.points, board),
  maxScore,
  listedMoves: 100,
  moveLabel: (move) => move,
  canMark: (text, { points }) => /^\d+-\d+$/.test(text) && text.split("-").every((end) => Number(end) < points.length),
  loadBoard: () => import("./board.js"),
};
