/** @import { GameState, TrianglesBoard } from "../../../types/app.js" */
/** @import { BoardHost, BoardView, MoveMark } from "../../js/game-module.js" */
import { boardFrame, html, svg } from "../../js/dom.js";
import { turnMessage } from "../../js/messages.js";
import { isMyTurn, isPlaying } from "../../js/players.js";
import { drawLine, drawRing } from "./drawing.js";
import { bindInput } from "./input.js";
import { createPicture } from "./picture.js";

const KEYBOARD_HELP =
  "Drag from point to point, or click one and then the other. On the board, arrow keys move and Enter picks.";

/** A line in the server's notation, such as "0-2". @param {number} from @param {number} to */
const formatMove = (from, to) => `${from}-${to}`;

/** @param {GameState<TrianglesBoard>} state */
function statusMessage(state) {
  if (!isMyTurn(state)) return turnMessage(state);
  const prize = state.board.scoring === "area" ? "its area" : "1";
  return `${turnMessage(state)} Join two points. Closing an empty triangle scores ${prize}.`;
}

/**
 * @param {BoardHost} host
 * @returns {BoardView<TrianglesBoard>}
 */
export function createBoard(host) {
  /** It needs the points, which come with the first state. @type {BoardView<TrianglesBoard> | undefined} */
  let view;
  return {
    render(state) {
      view ??= createView(host, state);
      view.render(state);
    },
    showMarks: (marks) => view?.showMarks(marks),
  };
}

/**
 * @param {BoardHost} host
 * @param {GameState<TrianglesBoard>} state
 * @returns {BoardView<TrianglesBoard>}
 */
function createView(host, state) {
  const markLayer = svg("g", { class: "marks" });
  const guideLayer = svg("g", { class: "guides" });
  const { picture, ratio, points, positions, positionsOf, renderLines, drawMark } = createPicture(
    state.board.points,
    markLayer,
    guideLayer,
  );
  const frame = boardFrame("The points", picture);
  frame.style.setProperty("--ratio", String(ratio));
  const keyboardHelp = html("p", { class: "keyboard-help" }, KEYBOARD_HELP);
  const { pending, reset } = bindInput({ frame, picture, positions }, { onChange: renderGuides, onLine: tryLine });

  /** Shows the line being drawn, and where it may go. */
  function renderGuides() {
    const { input, hovered, pointer } = pending;
    const start = "start" in input ? input.start : undefined;
    const possibleLines = state.board.legal.filter((ends) => start === undefined || ends.includes(start));
    const available = new Set(possibleLines.flat());
    for (const [index, point] of points.entries())
      point.classList.toggle("unavailable", isMyTurn(state) && !available.has(index));

    guideLayer.replaceChildren();
    if (!isPlaying(state)) return;
    if (hovered !== undefined) guideLayer.append(drawRing(positions[hovered]));
    if (start === undefined) return;
    guideLayer.append(...possibleLines.map((ends) => drawLine(positionsOf(ends), "possible")));
    guideLayer.append(drawRing(positions[start], "selected"));

    const end = hovered === undefined ? pointer : positions[hovered];
    if (!end) return;
    const line = drawLine([positions[start], end], "pending");
    line.classList.toggle("blocked", !isMyTurn(state) || (hovered !== undefined && !available.has(hovered)));
    guideLayer.append(line);
  }

  /** @param {number} from @param {number} to */
  function tryLine(from, to) {
    if (!isPlaying(state)) return;
    if (!isMyTurn(state)) return showTooEarly(from, to);
    const isLegal = state.board.legal.some((ends) => ends.includes(from) && ends.includes(to));
    if (isLegal) host.playMove(formatMove(from, to));
    else showRefusal(from, to);
  }

  /** @param {number} from @param {number} to */
  function showTooEarly(from, to) {
    markLayer.replaceChildren(drawLine(positionsOf([from, to]), "blocked"));
    host.setStatus(`Not your turn yet. ${turnMessage(state)}`);
  }

  /** @param {number} from @param {number} to */
  async function showRefusal(from, to) {
    const { revision } = state;
    const obstacle = await host.explainRefusal(formatMove(from, to));
    if (revision !== state.revision) return;
    markLayer.replaceChildren(drawLine(positionsOf([from, to]), "blocked"));
    if (!obstacle) return;
    if ("line" in obstacle) markLayer.append(drawLine(positionsOf(obstacle.line), "obstacle"));
    else markLayer.append(drawRing(positions[obstacle.point], "obstacle"));
  }

  /** @param {GameState<TrianglesBoard>} latest */
  function render(latest) {
    // A line that was begun while the opponent thought goes on in the turn that follows.
    if (latest.step < state.step || latest.seat !== state.seat) reset();
    state = latest;
    keyboardHelp.hidden = !isPlaying(state);
    renderLines(state.board);
    markLayer.replaceChildren();
    host.setStatus(statusMessage(state));
    renderGuides();
  }

  /** @param {MoveMark[]} marks */
  function showMarks(marks) {
    // Whoever follows a hint starts with one of its points.
    reset();
    renderGuides();
    markLayer.replaceChildren(...marks.map(drawMark));
  }

  host.boardArea.replaceChildren(frame);
  host.controls.replaceChildren(keyboardHelp);
  return { render, showMarks };
}
