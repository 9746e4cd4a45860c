/** @import { Scene, Table } from "../../js/types.js" */
/** @import { Board, Cell, Round } from "./types.js" */
import { button, html } from "../../js/dom.js";
import { counted, isMyTurn, opponentName } from "../../js/words.js";
import { countPieces, spelled } from "./cells.js";
import { createDesigner } from "./designer.js";
import { cutterIcon } from "./picture.js";

/** @param {Board} board */
export const openRound = (board) => board.rounds.find((round) => !round.cutters);

/** Tells of a round that was settled by lot, and is otherwise empty. @param {Round | undefined} round */
export function lotNews(round) {
  return round?.drawn ? `Five clashes! Your cutters of ${round.size} were drawn from them by lot. ` : "";
}

/** @param {Scene<Board>} scene @param {Round} round */
function news(scene, round) {
  const opponent = opponentName(scene);
  if (!isMyTurn(scene)) return `Your offer is sealed. ${opponent} is choosing…`;
  if (round.clashes.length)
    return `Clash! ${opponent} offered the same cutter, so neither of you gets it. Try another.`;
  const lot = lotNews(scene.board.rounds.findLast(({ cutters }) => cutters));
  return `${lot}Draw a cutter of ${round.size} cells${lot ? "." : `, or pick one. ${opponent} is choosing in secret.`}`;
}

/** What a drawing still lacks, or "" if it can be offered. @param {Cell[]} cells @param {number} size */
function shortcoming(cells, size) {
  if (cells.length < size) return `Add ${counted(size - cells.length, "cell")}`;
  if (cells.length > size) return `Remove ${counted(cells.length - size, "cell")}`;
  const pieces = countPieces(cells);
  return pieces > 1 ? `Join the ${pieces} pieces` : "";
}

/**
 * @param {Table} table
 * @param {Scene<Board>} scene
 */
export function mountDraft(table, scene) {
  /** @type {Cell[]} */
  let drawing = [];
  const offer = button("", () => table.play(spelled(drawing)), { class: "primary offer", "aria-live": "polite" });
  const suggestions = html("div", { class: "cutters", role: "group", "aria-label": "Suggestions" });
  const clashes = html("div", { class: "clashes" });
  const side = Math.max(...scene.board.rounds.map(({ size }) => size));
  const designer = createDesigner(side, scene.seat, (cells) => {
    drawing = cells;
    const lack = shortcoming(cells, openRound(scene.board)?.size ?? 0);
    offer.textContent = lack || "Offer this cutter";
    offer.disabled = Boolean(lack) || !isMyTurn(scene);
  });
  table.stage.replaceChildren(designer.element);
  table.controls.replaceChildren(
    clashes,
    suggestions,
    html(
      "div",
      { class: "buttons" },
      button("Clear", () => designer.load([])),
      offer,
    ),
    html("p", { class: "keys" }, "Click or drag to fill cells. Arrow keys move, Space fills."),
  );

  /** @param {Cell[]} cells @param {number} index */
  const suggestion = (cells, index) =>
    button(cutterIcon(cells, scene.seat), () => designer.load(cells), { "aria-label": `Suggestion ${index + 1}` });

  /** @param {Scene<Board>} latest */
  return (latest) => {
    scene = latest;
    const round = openRound(scene.board);
    if (!round) return;
    table.say(news(scene, round));
    designer.element.inert = suggestions.inert = !isMyTurn(scene);
    offer.disabled = true;
    if (!isMyTurn(scene)) return;
    suggestions.replaceChildren(...scene.board.suggestions.map(suggestion));
    clashes.replaceChildren(...round.clashes.map((cells) => cutterIcon(cells, scene.seat)));
    if (round.clashes.length) clashes.prepend(html("span", {}, `Clashes: ${round.clashes.length} of 5`));
    designer.load([]);
  };
}
