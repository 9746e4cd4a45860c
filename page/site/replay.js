// The replay of the game that the address names.

/** @import { Cell, GameKind, Seat } from "../types/app.js" */
/** @import { Vector } from "../assets/js/geometry.js" */
import { formatMove, translate } from "../assets/games/cookies/cells.js";
import { createDough } from "../assets/games/cookies/dough.js";
import { drawCutterIcon } from "../assets/games/cookies/drawing.js";
import { CELL_SIZE } from "../assets/games/cookies/outline.js";
import { createPicture } from "../assets/games/triangles/picture.js";
import { byId, svg, toPicture } from "../assets/js/dom.js";
import { clamp, nearestIndex } from "../assets/js/geometry.js";
import { SEATS } from "../assets/js/players.js";
import { addSeatPatterns } from "../assets/js/seat-patterns.js";

/** @typedef {{side: number, cutters: Cell[][][], shapes: Cell[][], cuts: [Seat, shape: number, ...Cell][]}} CookiesBoard */
/** @typedef {{points: Vector[], lines: [Seat, ends: [number, number], captures: number[][]][]}} TrianglesBoard */

/**
 * @typedef {object} Replay
 * @property {number} number
 * @property {string[]} players
 * @property {number} steps The number of its record's moves, with those of any draft.
 * @property {[seat: number, reason: string] | null} forfeit
 * @property {GameKind} game
 * @property {unknown} board
 */

/** @typedef {{seat: Seat, text: string, gain: number}} Move */
/** @typedef {{picture: SVGSVGElement, moves: Move[], render: (count: number) => void, describe: (place: Vector) => string}} Drawing */

const GAMES_IN_A_FILE = 20;

const slider = /** @type {HTMLInputElement} */ (byId("step"));
const address = new URLSearchParams(location.hash.slice(1));

/** @param {CookiesBoard} cookies @returns {Drawing} */
function drawCookies({ side, cutters, shapes, cuts: placed }) {
  const { picture, renderViewport, renderCuts } = createDough(side);
  const margin = side / 16;
  renderViewport({ side, corner: [-margin, -margin], width: side + 1.3 * margin });
  const edge = (-margin / 2) * CELL_SIZE;
  for (let at = 0; at < side; at += side > 16 ? 5 : 1) {
    const middle = (at + 0.5) * CELL_SIZE;
    /** @param {number} x @param {number} y */
    const label = (x, y) => svg("text", { class: "coordinate", "font-size": -edge, x, y }, new Text(String(at)));
    picture.append(label(middle, edge), label(edge, middle));
  }
  for (const seat of SEATS)
    byId(`cutters-${seat}`).append(...cutters.map((both) => drawCutterIcon(both[seat], seat, 3)));
  const cuts = placed.map(([seat, shape, ...corner]) => ({
    seat,
    cells: shapes[shape].map((it) => translate(it, corner)),
  }));
  /** @param {number} length */
  const cellAt = (length) => clamp(Math.floor(length / CELL_SIZE), 0, side - 1);
  return {
    picture,
    moves: cuts.map(({ seat, cells }) => ({ seat, text: `cut ${formatMove(cells)}`, gain: cells.length })),
    render: (count) => renderCuts({ cuts: cuts.slice(0, count) }),
    describe: ([x, y]) => `Row ${cellAt(y)}, column ${cellAt(x)}.`,
  };
}

/** @param {TrianglesBoard} triangles @returns {Drawing} */
function drawTriangles({ points, lines }) {
  const { picture, positions, renderLines } = createPicture(points);
  const moves = lines.map(([seat, ends, captures]) => {
    const triangles = captures.map(([third]) => ({
      seat,
      corners: /** @type {[number, number, number]} */ ([...ends, third]),
    }));
    const gain = captures.reduce((sum, [, worth]) => sum + worth, 0);
    return { seat, ends, triangles, gain, text: `drew ${ends.join("-")}` };
  });
  /** @param {number} count */
  function render(count) {
    const made = moves.slice(0, count);
    renderLines({ lines: made.map(({ ends }) => ends), triangles: made.flatMap(({ triangles }) => triangles) });
  }
  /** @param {Vector} place */
  function describe(place) {
    const nearest = nearestIndex(positions, place) ?? 0;
    return `Point ${nearest} is at ${points[nearest].join(", ")}.`;
  }
  return { picture, moves, render, describe };
}

/** @type {Record<GameKind, (board: any) => Drawing>} */
const DRAWINGS = { cookies: drawCookies, triangles: drawTriangles };

/** @param {Move[]} moves */
const scoreAfter = (moves) =>
  [0, 1].map((seat) => moves.reduce((sum, move) => sum + (move.seat === seat ? move.gain : 0), 0));

/** @param {Replay} replay @param {number[]} score */
function showResult({ number, players, forfeit }, score) {
  const winner = forfeit ? 1 - forfeit[0] : Number(score[1] > score[0]);
  const margin = forfeit ? "forfeit" : Math.abs(score[0] - score[1]).toLocaleString("en");
  byId("result").textContent = `Game ${number}: ${margin === "0" ? "a draw" : `${players[winner]} won by ${margin}`}`;
  byId("forfeit").hidden = !forfeit;
  if (forfeit) byId("forfeit").textContent = `${players[forfeit[0]]} forfeited: it ${forfeit[1]}.`;
  for (const [seat, name] of players.entries()) byId(`name-${seat}`).textContent = name;
}

/** @param {Replay} replay */
function show(replay) {
  const { picture, moves, render, describe } = DRAWINGS[replay.game](replay.board);
  const draftSteps = replay.steps - moves.length;

  /** @param {number} step The slider clamps it. */
  function seek(step) {
    slider.value = String(step);
    const count = slider.valueAsNumber - draftSteps;
    render(count);
    for (const [seat, score] of scoreAfter(moves.slice(0, count)).entries())
      byId(`score-${seat}`).textContent = score.toLocaleString("en");
    const last = moves[count - 1];
    const start = draftSteps ? "After the draft." : "Before the first move.";
    byId("move").textContent = last
      ? `Move ${slider.value} of ${replay.steps}: ${replay.players[last.seat]} ${last.text}`
      : start;
  }

  /** @param {PointerEvent} event */
  function showPlace({ clientX, clientY }) {
    byId("place").textContent = describe(toPicture(picture, [clientX, clientY]));
  }

  Object.assign(slider, { min: draftSteps, max: replay.steps });
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  byId("back").addEventListener("click", () => seek(slider.valueAsNumber - 1));
  byId("forward").addEventListener("click", () => seek(slider.valueAsNumber + 1));
  addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
    const change = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (change && target !== slider && !altKey && !metaKey) seek(slider.valueAsNumber + change);
  });
  picture.addEventListener("pointermove", showPlace);
  picture.addEventListener("pointerdown", showPlace);
  byId("board").append(picture);
  showResult(replay, scoreAfter(moves));
  seek(replay.steps);
}

function load() {
  const [first, second] = (address.get("pair") ?? "").split("-").map(Number);
  const number = Number(address.get("game"));
  /** The file's lines add to it. @type {Replay[]} */
  const replays = [];
  Reflect.set(globalThis, "lionshareReplays", replays);
  const script = document.createElement("script");
  script.src = `replays/${first}-${second}-${Math.floor((number - 1) / GAMES_IN_A_FILE)}.js`;
  script.onload = script.onerror = () => {
    const replay = replays.find((replay) => replay.number === number);
    byId(replay ? "replay" : "missing").hidden = false;
    if (!replay) return;
    byId("pair").setAttribute("href", `games.html#player=${first}&opponent=${second}`);
    show(replay);
  };
  document.head.append(script);
}

addEventListener("hashchange", () => location.reload());
addSeatPatterns();
load();
