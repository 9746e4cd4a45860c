/** @import { BoardView, Scene, Table } from "../../js/types.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Board } from "./types.js" */
import { boardFrame, html, keepInStep, svg } from "../../js/dom.js";
import { isMyTurn, whoseTurn } from "../../js/words.js";
import { followHand } from "./hand.js";
import { dot, layOut, line, numeral, triangle } from "./picture.js";

/** @param {Scene<Board>} scene */
function news(scene) {
  if (!isMyTurn(scene)) return whoseTurn(scene);
  const prize = scene.board.scoring === "area" ? "its area" : "a point";
  return `${whoseTurn(scene)} Join two points; closing an empty triangle wins ${prize}.`;
}

/**
 * @param {Table} table
 * @param {Scene<Board>} scene
 * @returns {BoardView<Board>}
 */
export function mountBoard(table, scene) {
  const { places, width, height } = layOut(scene.board.points);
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
    const open = scene.board.legal.filter((ends) => from === undefined || ends.includes(from));
    const reachable = new Set(open.flat());
    for (const [index, point] of dots.entries())
      point.classList.toggle("unavailable", isMyTurn(scene) && !reachable.has(index));
    guides.replaceChildren();
    if (!isMyTurn(scene)) return;
    if (over !== undefined) guides.append(dot(places[over], "ring", 11));
    if (from === undefined) return;
    const end = over === undefined ? tip : places[over];
    const blocked = over !== undefined && !reachable.has(over);
    guides.append(...open.map((ends) => line(at(ends), "line possible")), dot(places[from], "ring selected", 11));
    if (end) guides.append(line([places[from], end], blocked ? "line pending blocked" : "line pending"));
  }

  /** @param {number} from @param {number} to */
  async function join(from, to) {
    if (!isMyTurn(scene)) return;
    if (scene.board.legal.some((ends) => ends.includes(from) && ends.includes(to))) return table.play(`${from}-${to}`);
    const obstacle = await table.refuse(`${from}-${to}`);
    marks.replaceChildren(line(at([from, to]), "line blocked"));
    if (obstacle?.line) marks.append(line(at(obstacle.line), "line obstacle"));
    if (obstacle?.point !== undefined) marks.append(dot(places[obstacle.point], "ring obstacle", 11));
  }

  followHand(hand, { frame, picture, places }, { changed: showHand, join });
  table.stage.replaceChildren(frame);
  table.controls.replaceChildren(
    html(
      "p",
      { class: "keyboard-help" },
      "Drag from point to point, or click one and then the other. On the board, arrow keys move and Enter picks.",
    ),
  );

  return {
    show(latest) {
      scene = latest;
      keepInStep(captures, scene.board.triangles, ({ corners, seat }) => triangle(at(corners), seat));
      keepInStep(lines, scene.board.lines, (ends) => line(at(ends)));
      marks.replaceChildren();
      hand.from = undefined;
      table.say(news(scene));
      showHand();
    },
    mark: (list) =>
      marks.replaceChildren(...list.map(({ move, kind }) => line(at(move.split("-").map(Number)), `line ${kind}`))),
  };
}
