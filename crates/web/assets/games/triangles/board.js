/** @import { GameState, TrianglesBoard } from "../../../types/app.js" */
/** @import { BoardHost, BoardView } from "../../js/game-module.js" */
/** @import { Hand } from "./hand.js" */
import { boardFrame, html, svg, syncChildren } from "../../js/dom.js";
import { turnMessage } from "../../js/messages.js";
import { isMyTurn } from "../../js/players.js";
import { followHand } from "./hand.js";
import { dot, layOut, line, numeral, triangle } from "./picture.js";

/** @param {GameState<TrianglesBoard>} state */
function news(state) {
  if (!isMyTurn(state)) return turnMessage(state);
  const prize = state.board.scoring === "area" ? "its area" : "a point";
  return `${turnMessage(state)} Join two points; closing an empty triangle wins ${prize}.`;
}

/**
 * @param {BoardHost} host
 * @param {GameState<TrianglesBoard>} state
 * @returns {BoardView<TrianglesBoard>}
 */
export function mountBoard(host, state) {
  const { places, width, height } = layOut(state.board.points);
  const [captures, lines, marks, guides] = ["captures", "lines", "marks", "guides"].map((layer) =>
    svg("g", { class: layer }),
  );
  const dots = places.map((place) => dot(place));
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" },
    captures,
    lines,
    marks,
    guides,
    ...dots,
    ...places.map(numeral),
  );
  const frame = boardFrame("The points", picture);
  frame.style.setProperty("--ratio", String(width / height));
  /** @type {Hand} */
  const hand = {};

  /** @param {number[]} indexes */
  const at = (indexes) => indexes.map((index) => places[index]);

  function showHand() {
    const { from, over, tip } = hand;
    const open = state.board.legal.filter((ends) => from === undefined || ends.includes(from));
    const reachable = new Set(open.flat());
    for (const [index, point] of dots.entries())
      point.classList.toggle("unavailable", isMyTurn(state) && !reachable.has(index));
    guides.replaceChildren();
    if (!isMyTurn(state)) return;
    if (over !== undefined) guides.append(dot(places[over], "ring", 11));
    if (from === undefined) return;
    const end = over === undefined ? tip : places[over];
    const blocked = over !== undefined && !reachable.has(over);
    guides.append(...open.map((ends) => line(at(ends), "line possible")), dot(places[from], "ring selected", 11));
    if (end) guides.append(line([places[from], end], blocked ? "line pending blocked" : "line pending"));
  }

  /** @param {number} from @param {number} to */
  async function join(from, to) {
    if (!isMyTurn(state)) return;
    if (state.board.legal.some((ends) => ends.includes(from) && ends.includes(to)))
      return host.playMove(`${from}-${to}`);
    const obstacle = await host.explainRefusal(`${from}-${to}`);
    marks.replaceChildren(line(at([from, to]), "line blocked"));
    if (obstacle && "line" in obstacle) marks.append(line(at(obstacle.line), "line obstacle"));
    if (obstacle && "point" in obstacle) marks.append(dot(places[obstacle.point], "ring obstacle", 11));
  }

  followHand(hand, { frame, picture, places }, { changed: showHand, join });
  host.boardArea.replaceChildren(frame);
  host.controls.replaceChildren(
    html(
      "p",
      { class: "keyboard-help" },
      "Drag from point to point, or click one and then the other. On the board, arrow keys move and Enter picks.",
    ),
  );

  return {
    render(latest) {
      state = latest;
      syncChildren(captures, state.board.triangles, ({ corners, seat }) => triangle(at(corners), seat));
      syncChildren(lines, state.board.lines, (ends) => line(at(ends)));
      marks.replaceChildren();
      hand.from = undefined;
      host.setStatus(news(state));
      showHand();
    },
    showMarks: (list) =>
      marks.replaceChildren(...list.map(({ move, kind }) => line(at(move.split("-").map(Number)), `line ${kind}`))),
  };
}
