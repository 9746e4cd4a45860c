/** @import { Scene, Table } from "../../js/types.js" */
/** @import { Ghost } from "./ghost.js" */
/** @import { Board } from "./types.js" */
import { boardFrame, button, html, pointerIn, svg } from "../../js/dom.js";
import { ARROWS } from "../../js/geometry.js";
import { isMyTurn, opponentName } from "../../js/words.js";
import { spelled } from "./cells.js";
import { lotNews } from "./draft.js";
import { covered, nudge } from "./ghost.js";
import { CELL, outline } from "./outline.js";
import { cookie, cutterIcon, dough } from "./picture.js";

/** @param {Scene<Board>} scene */
function news(scene) {
  const { cuts, rounds } = scene.board;
  const opponent = opponentName(scene);
  const lastWasMine = cuts.at(-1)?.seat === scene.seat;
  const lot = cuts.length < 2 ? lotNews(rounds.at(-1)) : "";
  if (!isMyTurn(scene)) {
    const skipped = cuts.length > 0 && !lastWasMine;
    return skipped
      ? `None of your cutters fits, so you are skipped while ${opponent} finishes.`
      : `${lot}${opponent} is thinking…`;
  }
  if (!cuts.length) return `${lot}The game’s first cut takes the smallest cutter.`;
  return lastWasMine
    ? `${opponent} has no room left and is skipped. Cut again!`
    : `${lot}Your turn. Place a cutter on the dough.`;
}

/**
 * @param {Table} table
 * @param {Scene<Board>} opening
 */
export function mountCutting(table, { seat, board: { side, rounds } }) {
  /** @type {Ghost} */
  const ghost = { legal: [], cutter: 0, turns: 0, aim: [side / 2, side / 2] };
  /** The cutter last chosen, which comes back to hand whenever it may be used. */
  let favourite = 0;
  const cookies = svg("g", { class: "cookies" });
  const lastCut = svg("path", { class: "last-cut" });
  const shadow = svg("path", { class: `ghost seat-${seat}` });
  const picture = dough(side, side / 60, cookies, lastCut, shadow);
  const frame = boardFrame("The dough", picture);
  const pickers = rounds.map(({ size, cutters }, index) => {
    const picker = button(cutterIcon(cutters?.[seat] ?? [], seat), () => pick(index));
    picker.append(html("span", { "aria-hidden": "true" }, String(size)));
    return picker;
  });
  const rotateButton = button("Rotate", rotate);
  const cutButton = button("Cut", cut, { class: "primary" });

  function redraw() {
    const usable = ghost.legal.map((rotations) => rotations.length > 0);
    ghost.cutter = usable[favourite] ? favourite : usable.indexOf(true);
    shadow.setAttribute("d", outline(covered(ghost)));
    for (const [index, picker] of pickers.entries()) {
      picker.disabled = !usable[index];
      picker.ariaPressed = String(index === ghost.cutter);
    }
    // Not `disabled`, which would drop the keyboard's focus on every turn.
    cutButton.ariaDisabled = rotateButton.ariaDisabled = String(ghost.cutter < 0);
  }

  /** @param {number} index */
  function pick(index) {
    favourite = index;
    redraw();
  }

  function rotate() {
    ghost.turns += 1;
    redraw();
  }

  function cut() {
    table.play(spelled(covered(ghost)));
  }

  /** @param {PointerEvent} event */
  function aim(event) {
    const { x, y } = pointerIn(picture, event);
    ghost.aim = [x / CELL, y / CELL];
    redraw();
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog")) return;
    const arrow = ARROWS[event.key];
    if (arrow) {
      nudge(ghost, arrow);
      frame.focus();
      redraw();
    } else if (event.key.toLowerCase() === "r") rotate();
    else if (pickers[Number(event.key) - 1]) pick(Number(event.key) - 1);
    else if (event.target === frame && ["Enter", " "].includes(event.key)) cut();
    else return;
    event.preventDefault();
  }

  let byMouse = false;
  frame.addEventListener("pointermove", aim);
  frame.addEventListener("pointerdown", (event) => {
    byMouse = event.pointerType === "mouse";
    aim(event);
  });
  // A finger hides the piece, so it only previews. The second half of a double click is no new cut.
  frame.addEventListener("click", (event) => byMouse && event.detail !== 2 && cut());
  frame.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (byMouse) rotate();
  });
  document.addEventListener("keydown", press);

  table.stage.replaceChildren(frame);
  table.controls.replaceChildren(
    html("div", { class: "cutters", role: "group", "aria-label": "Your cutters" }, ...pickers),
    html("div", { class: "buttons" }, rotateButton, cutButton),
    html(
      "p",
      { class: "keys" },
      "Click or Enter cuts. R or a right click rotates. Arrow keys move, and digits pick a cutter.",
    ),
  );

  /** @param {Scene<Board>} scene */
  return (scene) => {
    const { cuts, legal } = scene.board;
    cookies.append(...cuts.slice(cookies.childElementCount).map((made) => cookie(made.cells, made.seat)));
    lastCut.setAttribute("d", outline(cuts.at(-1)?.cells ?? []));
    ghost.legal = legal;
    table.say(news(scene));
    redraw();
  };
}
