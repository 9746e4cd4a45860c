/** @import { GameState, TrianglesBoard } from "../../../types/app.js" */
/** @import { BoardHost, BoardView, MoveMark } from "../../js/game-module.js" */
/** @import { Vector } from "../../js/geometry.js" */
/** @import { LineEvent, LineInput } from "./line-input.js" */
import { boardFrame, button, focusIfLost, html, setEnabled, svg, toPicture } from "../../js/dom.js";
import { watchTaps } from "../../js/gestures.js";
import { turnMessage } from "../../js/messages.js";
import { isMyTurn, isPassAndPlay, isPlaying, playerName } from "../../js/players.js";
import { drawLine, drawRing } from "./drawing.js";
import { bindInput } from "./input.js";
import { IDLE, isSameLine, nextLineInput } from "./line-input.js";
import { createPicture } from "./picture.js";

/** The board is turned on its side if that makes it so many times as large. */
const GAIN_WORTH_TURNING = 1.1;
const KEYBOARD_HELP = "Drag from point to point, or click one and then the other. Arrow keys move, and Enter picks.";

/** A line in the server's notation, such as "0-2". @param {number} from @param {number} to */
const formatMove = (from, to) => `${from}-${to}`;

/** @param {GameState<TrianglesBoard>} state */
function statusMessage(state) {
  const lastSeat = state.board.drawn_by.at(-1);
  if (lastSeat !== undefined && state.awaited.includes(lastSeat)) {
    const name = playerName(state, lastSeat);
    if (!isMyTurn(state)) return `${name} closed a triangle, and moves again…`;
    return isPassAndPlay(state) ? `${name} closed a triangle. Move again!` : "You closed a triangle. Move again!";
  }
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
  const { picture, plane, ratio, points, positions, positionsOf, renderLines, drawMark, setTurned } = createPicture(
    state.board.points,
    markLayer,
    guideLayer,
  );
  /** @type {LineInput} */
  let input = IDLE;
  const frame = boardFrame("The points", picture);
  const keyboardHelp = html("p", { class: "keyboard-help" }, KEYBOARD_HELP);
  const otherButton = button("Other line", () => send({ type: "other" }));
  const drawButton = button("Draw this line", () => send({ type: "confirm" }), { class: "primary" });
  const cancelButton = button("Cancel", () => send({ type: "reset" }));
  const question = html("div", { class: "buttons question", hidden: true }, cancelButton, otherButton, drawButton);
  const cancelTap = watchTaps(drawButton);
  const isAsking = () => input.name === "asking";
  const { pointer, cancelGesture } = bindInput(frame, positionsInWindow, {
    send,
    isAsking,
    isInPlay: () => isPlaying(state),
    onChange: renderGuides,
  });

  /** @returns {Vector[]} */
  function positionsInWindow() {
    const matrix = plane.getScreenCTM() ?? undefined;
    return positions.map((position) => new DOMPoint(...position).matrixTransform(matrix)).map(({ x, y }) => [x, y]);
  }

  function fitToArea() {
    const { width, height } = host.boardArea.getBoundingClientRect();
    const wouldGrow = Math.min(width, height / ratio) > GAIN_WORTH_TURNING * Math.min(width / ratio, height);
    // It follows the window's shape, so a card that takes some of the room doesn't turn it.
    const isTurned = wouldGrow && innerWidth > innerHeight === ratio < 1;
    setTurned(isTurned);
    frame.style.setProperty("--ratio", String(isTurned ? 1 / ratio : ratio));
  }

  /** @param {LineEvent} event */
  function send(event) {
    const wasAsking = isAsking();
    const outcome = nextLineInput(input, event, isMyTurn(state) ? state.board.legal : []);
    input = outcome.input;
    cancelTap();
    question.hidden = !isAsking();
    setEnabled(otherButton, input.name === "asking" && input.lines.length > 1);
    if (isAsking()) host.setStatus("Did you mean the line between the rings?");
    else if (wasAsking) {
      host.setStatus(statusMessage(state));
      focusIfLost(frame);
    }
    renderGuides();
    if (outcome.line) tryLine(...outcome.line);
  }

  /** Shows the line being drawn, and where it may go. */
  function renderGuides() {
    const { hovered, at } = pointer;
    const start = input.name === "selected" ? input.start.points[0] : pointer.draggedFrom;
    const possibleLines = state.board.legal.filter((ends) => start === undefined || ends.includes(start));
    const available = new Set(possibleLines.flat());
    for (const [index, point] of points.entries())
      point.classList.toggle("unavailable", isMyTurn(state) && !available.has(index));

    guideLayer.replaceChildren();
    if (!isPlaying(state)) return;
    if (hovered !== undefined) guideLayer.append(drawRing(positions[hovered]));
    if (input.name === "asking") {
      const ends = positionsOf(input.lines[0]);
      guideLayer.append(...ends.map((end) => drawRing(end, "asked")), drawLine(ends, "pending", "asked"));
    }
    if (start === undefined) return;
    guideLayer.append(...possibleLines.map((ends) => drawLine(positionsOf(ends), "possible")));
    guideLayer.append(drawRing(positions[start], "selected"));

    const end = hovered === undefined ? at && toPicture(plane, at) : positions[hovered];
    if (!end) return;
    const line = drawLine([positions[start], end], "pending");
    line.classList.toggle("blocked", !isMyTurn(state) || (hovered !== undefined && !available.has(hovered)));
    guideLayer.append(line);
  }

  /** @param {number} from @param {number} to */
  function tryLine(from, to) {
    if (!isPlaying(state)) return;
    if (!isMyTurn(state)) return showTooEarly(from, to);
    const isLegal = state.board.legal.some((ends) => isSameLine(ends, [from, to]));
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
    const isNewTurn = latest.step !== state.step || isMyTurn(latest) !== isMyTurn(state);
    state = latest;
    if (isNewTurn) {
      send({ type: "turn", time: performance.now() });
      cancelGesture();
    }
    keyboardHelp.hidden = !isPlaying(state);
    renderLines(state.board);
    markLayer.replaceChildren();
    if (!isAsking()) host.setStatus(statusMessage(state));
    renderGuides();
  }

  /** @param {MoveMark[]} marks */
  function showMarks(marks) {
    // Whoever follows a hint starts with one of its points.
    cancelGesture();
    send({ type: "reset" });
    markLayer.replaceChildren(...marks.map(drawMark));
  }

  host.boardArea.replaceChildren(frame);
  host.controls.replaceChildren(keyboardHelp, question);
  new ResizeObserver(fitToArea).observe(host.boardArea);
  return { render, showMarks };
}
