// The ways to play: the form fields of each, and the players that it seats.

/** @import { BySeat, Catalog, GameKind, Ladder, Role } from "../../../types/app.js" */
/** @import { RadioGroup, RadioOption } from "../radio-group.js" */
import { backend } from "../api.js";
import { computerOptions, ladderFor } from "../catalog.js";
import { html } from "../dom.js";
import { capitalise } from "../format.js";
import { nameField } from "../name-field.js";
import { CORRESPONDENT, FRIEND, HUMAN, seated } from "../players.js";

/** @type {RadioOption[]} */
const MODES = [
  ["computer", "Computer"],
  ["rated", "Rated"],
  ["together", "Pass and play"],
  ["links", "Play by link"],
  ["friend", "Invite a friend"],
  ["watch", "Watch"],
];

/** @returns {RadioGroup} */
export const modeField = () => ({
  name: "mode",
  label: "Play against",
  options: MODES.filter(([mode]) => backend.hasServer || mode !== "friend"),
  defaultValue: "computer",
});

/** @type {RadioGroup} */
const FIRST_MOVE = {
  name: "starter",
  label: "First move",
  options: [
    ["you", "You"],
    ["them", "Opponent"],
  ],
  defaultValue: "you",
};

/** @param {string} text */
const note = (text) => html("p", { class: "note" }, text);

/** @param {Catalog} catalog */
function friendNote({ shared_origin: sharedOrigin }) {
  if (sharedOrigin) return note("You get a link for a friend on your network, who plays in their own browser.");
  return note("Start Lionshare with --host first, or the link will work only on this computer.");
}

/** @param {Ladder} ladder */
function ratedNote({ rating, opponent, unfinished }) {
  const detail = unfinished
    ? "Your game in progress comes first."
    : "A win gains 5, a loss costs 3. No undo, no hints.";
  return note(`Your rating is ${rating}, so you meet ${capitalise(opponent)}. ${detail}`);
}

/**
 * @param {string} mode
 * @param {GameKind} kind
 * @param {Catalog} catalog
 * @returns {(RadioGroup | HTMLElement)[]}
 */
export function modeFields(mode, kind, catalog) {
  if (mode === "rated") return [ratedNote(ladderFor(catalog, kind))];
  if (mode === "together") return [note("Two people take turns on this device.")];
  if (mode === "friend") return [friendNote(catalog), nameField(), FIRST_MOVE];
  if (mode === "links")
    return [note("You and a friend send each other a link after each move."), nameField(), FIRST_MOVE];
  const options = computerOptions(catalog, kind);
  if (mode === "computer") return [{ name: "level", label: "Level", options, defaultValue: "easy" }, FIRST_MOVE];
  return [
    { name: "first", label: "First", options, defaultValue: "engine" },
    { name: "second", label: "Second", options, defaultValue: "medium" },
  ];
}

/**
 * Undefined for a rated game, whose players the server chooses.
 * @param {FormData} form
 * @returns {BySeat<Role> | undefined}
 */
export function chosenPlayers(form) {
  const mode = form.get("mode");
  if (mode === "rated") return undefined;
  if (mode === "watch") return [String(form.get("first")), String(form.get("second"))];
  if (mode === "together") return [HUMAN, HUMAN];
  const opponent = mode === "friend" ? FRIEND : mode === "links" ? CORRESPONDENT : String(form.get("level"));
  return seated(form.get(FIRST_MOVE.name) === "them" ? 1 : 0, HUMAN, opponent);
}
