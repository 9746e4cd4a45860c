// Each game's board in a replay. `site/src/replay.rs` writes their data.

/** @import { Cell, GameKind, Seat } from "../types/app.js" */
/** @import { MoveMark } from "../assets/js/game-module.js" */
/** @import { Vector } from "../assets/js/geometry.js" */
import { formatMove, translate } from "../assets/games/cookies/cells.js";
import { createDough } from "../assets/games/cookies/dough.js";
import { drawCutterIcon } from "../assets/games/cookies/drawing.js";
import { CELL_SIZE } from "../assets/games/cookies/outline.js";
import { createPicture } from "../assets/games/triangles/picture.js";
import { html, svg } from "../assets/js/dom.js";
import { clamp, nearestIndex } from "../assets/js/geometry.js";

/** @typedef {{cutters: Cell[][][], shapes: Cell[][], cuts: [Seat, shape: number, ...Cell][]}} Cuts */
/** @typedef {[Seat, ends: [number, number], captures: number[][]][]} Lines */

/**
 * @typedef {object} ReplayBoard
 * @property {SVGSVGElement} picture
 * @property {number} ratio Its width over its height.
 * @property {{seat: Seat, text: string, gain: number}[]} moves Those after any draft.
 * @property {(count: number) => void} render Shows so many of them.
 * @property {(marks: MoveMark[]) => void} showMarks
 * @property {(text: string) => boolean} canMark Whether a bot's illegal answer can be drawn.
 * @property {(place: Vector) => string} describe
 */

/** @param {{side: number}} rules @param {Cuts} board @param {HTMLElement[]} inventories @returns {ReplayBoard} */
function cookiesBoard({ side }, { cutters, shapes, cuts: placed }, inventories) {
  const { picture, renderViewport, renderCuts, renderMarks } = createDough(side);
  // It has room for the coordinates, and for an illegal cut that sticks out.
  const margin = Math.max(side / 16, 0.7);
  renderViewport({ side, corner: [-margin, -margin], width: side + 1.7 * margin });
  const edge = (-margin / 2) * CELL_SIZE;
  for (let at = 0; at < side; at += side > 16 ? 5 : 1) {
    const middle = (at + 0.5) * CELL_SIZE;
    /** @param {number} x @param {number} y */
    const label = (x, y) => svg("text", { class: "coordinate", "font-size": -edge, x, y }, new Text(String(at)));
    picture.append(label(middle, edge), label(edge, middle));
  }
  for (const [seat, inventory] of inventories.entries()) {
    const icons = cutters.map((both) => drawCutterIcon(both[seat], /** @type {Seat} */ (seat), 3));
    inventory.append(html("div", { class: "owned-cutters" }, ...icons));
  }
  const cuts = placed.map(([seat, shape, ...corner]) => ({
    seat,
    cells: shapes[shape].map((it) => translate(it, corner)),
  }));
  /** @param {number} length */
  const cellAt = (length) => clamp(Math.floor(length / CELL_SIZE), 0, side - 1);
  return {
    picture,
    ratio: 1,
    moves: cuts.map(({ seat, cells }) => ({ seat, text: formatMove(cells), gain: cells.length })),
    render: (count) => renderCuts({ cuts: cuts.slice(0, count) }),
    showMarks: renderMarks,
    canMark: (text) => /^(-?\d\d?,-?\d\d?(;|$))+$/.test(text) && !text.endsWith(";"),
    describe: ([x, y]) => `Row ${cellAt(y)}, column ${cellAt(x)}.`,
  };
}

/** @param {{points: Vector[]}} rules @param {Lines} lines @returns {ReplayBoard} */
function trianglesBoard({ points }, lines) {
  const markLayer = svg("g", { class: "marks" });
  const { picture, ratio, positions, renderLines, drawMark } = createPicture(points, markLayer);
  const moves = lines.map(([seat, ends, captures]) => {
    const triangles = captures.map(([third]) => ({
      seat,
      corners: /** @type {[number, number, number]} */ ([...ends, third]),
    }));
    const gain = captures.reduce((sum, [, worth]) => sum + worth, 0);
    return { seat, ends, triangles, gain, text: ends.join("-") };
  });
  return {
    picture,
    ratio,
    moves,
    render(count) {
      const made = moves.slice(0, count);
      const triangles = made.flatMap(({ triangles }) => triangles);
      renderLines({ lines: made.map(({ ends }) => ends), drawn_by: made.map(({ seat }) => seat), triangles });
    },
    showMarks: (marks) => markLayer.replaceChildren(...marks.map(drawMark)),
    canMark: (text) => /^\d+-\d+$/.test(text) && text.split("-").every((end) => Number(end) < points.length),
    describe(place) {
      const nearest = nearestIndex(positions, place) ?? 0;
      return `Point ${nearest} is at ${points[nearest].join(", ")}.`;
    },
  };
}

/** @type {Record<GameKind, (rules: any, board: any, inventories: HTMLElement[]) => ReplayBoard>} */
export const BOARDS = { cookies: cookiesBoard, triangles: trianglesBoard };
