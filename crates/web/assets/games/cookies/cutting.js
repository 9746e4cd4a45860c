/** @import { CookiesBoard, GameState } from "../../../types/app.js" */
/** @import { BoardHost } from "../../js/game-module.js" */
/** @import { PhaseView } from "./index.js" */
/** @import { Ghost } from "./ghost.js" */
import { boardFrame, button, html, setEnabled, svg, syncChildren } from "../../js/dom.js";
import { turnMessage } from "../../js/messages.js";
import { isMyTurn, isWatching, opponentName, SEATS } from "../../js/players.js";
import { cellsOf, onesIn, spelled } from "./cells.js";
import { clashList, lotNews, openRound } from "./draft.js";
import { adopt, covered, nudge } from "./ghost.js";
import { followHand } from "./hand.js";
import { createLens } from "./lens.js";
import { outline } from "./outline.js";
import { cookie, cutterIcon, dough } from "./picture.js";

/** The cells that the zoomed view pans by for each move of a finger at its edge. */
const PAN = 0.3;

/** @param {GameState<CookiesBoard>} state */
function news(state) {
  const { cuts, rounds } = state.board;
  if (isWatching(state)) return openRound(state.board) ? "The players are choosing their cutters…" : turnMessage(state);
  const lastWasMine = cuts.at(-1)?.seat === state.seat;
  const turn = (cuts.length < 2 ? lotNews(rounds.at(-1)) : "") + turnMessage(state);
  if (!isMyTurn(state))
    return cuts.length && !lastWasMine ? `None of your cutters fits, so ${opponentName(state)} finishes.` : turn;
  if (!cuts.length) return `${turn} The first cut takes the smallest cutter.`;
  if (state.can.finish) return `${turn} Nothing is contested any more, so “Finish for me” can do the rest.`;
  return lastWasMine ? `${opponentName(state)} has no room left. Cut again!` : `${turn} Place a cutter on the dough.`;
}

/** The dough that only one player can still use. @param {CookiesBoard} board */
function territories({ usable }) {
  return SEATS.map((seat) => {
    const own = onesIn(usable[seat]).filter(([row, column]) => usable[1 - seat][row][column] === "0");
    return svg("path", { class: `territory seat-${seat}`, d: outline(own) });
  });
}

/**
 * @param {BoardHost} host
 * @param {GameState<CookiesBoard>} state
 * @returns {PhaseView}
 */
export function mountCutting(host, state) {
  const { side } = state.board;
  /** @type {Ghost} */
  const ghost = { legal: [], cutter: 0, turns: 0, aim: [side / 2, side / 2] };
  /** The cutter last chosen, which comes back to hand whenever it may be used. */
  let favourite = 0;
  const [territory, cookies, marks] = ["territories", "cookies", "marks"].map((name) => svg("g", { class: name }));
  const [lastCut, shadow] = [svg("path", { class: "last-cut" }), svg("path")];
  const picture = dough(side, side / 60, territory, cookies, lastCut, marks, shadow);
  const [frame, lens] = [boardFrame("The dough", picture), createLens(picture, side)];
  const pickers = state.board.rounds.map((_, index) => button("", () => pick(index)));
  const [rotateButton, cutButton] = [button("Rotate", rotate), button("Cut", cut, { class: "primary" })];
  const zoomButton = button("Zoom", toggleZoom, { hidden: !lens.isUseful });
  const territoryButton = button("Territory", toggleTerritory, { "aria-pressed": "false" });
  const lot = html("div", { class: "clashes" });

  function redraw() {
    const usable = ghost.legal.map((rotations) => rotations.length > 0);
    ghost.cutter = usable[favourite] ? favourite : usable.indexOf(true);
    shadow.setAttribute("d", outline(covered(ghost)));
    for (const [index, picker] of pickers.entries()) {
      setEnabled(picker, usable[index]);
      picker.ariaPressed = String(index === ghost.cutter);
    }
    for (const control of [cutButton, rotateButton]) setEnabled(control, ghost.cutter >= 0);
    zoomButton.ariaPressed = String(lens.isZoomed());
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
    host.playMove(spelled(covered(ghost)));
  }

  function toggleZoom() {
    if (lens.isZoomed()) lens.zoomOut();
    else lens.zoomIn(ghost.aim);
    redraw();
  }

  function toggleTerritory() {
    territoryButton.ariaPressed = String(territoryButton.ariaPressed === "false");
    showTerritory();
  }

  function showTerritory() {
    territory.replaceChildren(...(territoryButton.ariaPressed === "true" ? territories(state.board) : []));
  }

  followHand(frame, picture, {
    aim(place, how) {
      ghost.aim = place;
      if (how === "touch" && lens.isUseful && !lens.isZoomed()) lens.zoomIn(place);
      else if (how === "drag") lens.follow(place, PAN);
      redraw();
    },
    nudge(arrow) {
      nudge(ghost, arrow);
      lens.follow(ghost.aim, side);
      redraw();
    },
    pick,
    rotate,
    cut,
  });

  return {
    stage: frame,
    controls: [
      lot,
      html("div", { class: "cutters", role: "group", "aria-label": "Your cutters" }, ...pickers),
      html("div", { class: "buttons" }, territoryButton, zoomButton, rotateButton, cutButton),
      html(
        "p",
        { class: "keyboard-help" },
        "Click or Enter cuts. R or a right click rotates. Arrow keys move, and digits pick a cutter.",
      ),
    ],
    render(latest) {
      state = latest;
      const { cuts, legal, rounds } = state.board;
      syncChildren(cookies, cuts, (made) => cookie(made.cells, made.seat));
      lastCut.setAttribute("d", outline(cuts.at(-1)?.cells ?? []));
      shadow.setAttribute("class", `cut-preview seat-${state.seat}`);
      for (const [index, { size, cutters }] of rounds.entries())
        if (cutters)
          pickers[index].replaceChildren(
            cutterIcon(cutters[state.seat], state.seat),
            html("span", { "aria-hidden": "true" }, String(size)),
          );
      lot.replaceChildren(...(cuts.length < 2 ? clashList(rounds.at(-1)) : []));
      ghost.legal = isMyTurn(state) ? legal : [];
      marks.replaceChildren();
      // The opponent's cut may be anywhere.
      lens.zoomOut();
      host.setStatus(news(state));
      showTerritory();
      redraw();
    },
    showMarks(list) {
      marks.replaceChildren(...list.map(({ move, kind }) => svg("path", { class: kind, d: outline(cellsOf(move)) })));
      if (!isMyTurn(state)) return;
      adopt(ghost, cellsOf(list[0].move));
      lens.follow(ghost.aim, side);
      pick(ghost.cutter);
    },
  };
}
