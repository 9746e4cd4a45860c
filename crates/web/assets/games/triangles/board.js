/** @import { Scene, Table } from "../../js/types.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Board } from "./types.js" */
import { boardFrame, html, svg } from "../../js/dom.js";
import { isMyTurn, opponentName } from "../../js/words.js";
import { followHand } from "./hand.js";
import { dot, layOut, line, numeral, triangle } from "./picture.js";

/** @param {Scene<Board>} scene */
function news(scene) {
  if (!isMyTurn(scene)) return `${opponentName(scene)} is thinking…`;
  const prize = scene.board.scoring === "area" ? "its area" : "a point";
  return `Your turn. Join two points; closing an empty triangle wins ${prize}.`;
}

/**
 * @param {Table} table
 * @param {Scene<Board>} scene
 */
export function mountBoard(table, scene) {
  const { places, width, height } = layOut(scene.board.points);
  const [captures, lines, guides] = ["captures", "lines", "guides"].map((layer) => svg("g", { class: layer }));
  const dots = places.map((place) => dot(place));
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" },
    captures,
    lines,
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
      point.classList.toggle("spent", isMyTurn(scene) && !reachable.has(index));
    guides.replaceChildren();
    if (!isMyTurn(scene)) return;
    if (over !== undefined) guides.append(dot(places[over], "halo", 11));
    if (from === undefined) return;
    const end = over === undefined ? tip : places[over];
    const blocked = over !== undefined && !reachable.has(over);
    guides.append(...open.map((ends) => line(at(ends), "line possible")), dot(places[from], "halo held", 11));
    if (end) guides.append(line([places[from], end], blocked ? "line pending blocked" : "line pending"));
  }

  // A blocked line is sent too, since only the server can say what blocks it.
  followHand(hand, { frame, picture, places }, { changed: showHand, join: (from, to) => table.play(`${from}-${to}`) });
  table.stage.replaceChildren(frame);
  table.controls.replaceChildren(
    html(
      "p",
      { class: "keys" },
      "Drag from point to point, or click one and then the other. On the board, arrow keys move and Enter picks.",
    ),
  );

  /** @param {Scene<Board>} latest */
  return (latest) => {
    scene = latest;
    const fresh = scene.board.triangles.slice(captures.childElementCount);
    captures.append(...fresh.map(({ corners, seat }) => triangle(at(corners), seat)));
    lines.replaceChildren(...scene.board.lines.map((ends) => line(at(ends))));
    hand.from = undefined;
    table.say(news(scene));
    showHand();
  };
}
