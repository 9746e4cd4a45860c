// The replay of the game that the address names.

/** @import { Forfeit, GameKind, GameState, Seat } from "../types/app.js" */
/** @import { MoveMark } from "../assets/js/game-module.js" */
import { byId, toPicture } from "../assets/js/dom.js";
import { downloadLink } from "../assets/js/download.js";
import { formatCount, formatError } from "../assets/js/format.js";
import { clamp } from "../assets/js/geometry.js";
import { gameTitle, OUTSIDE, otherSeat, playerName, SEATS } from "../assets/js/players.js";
import { keepInHistory } from "../assets/js/reloading.js";
import { createAnalysisPanel } from "../assets/js/review/analysis-panel.js";
import { indexOfStep, positionMessage } from "../assets/js/review/positions.js";
import { createScoreboard } from "../assets/js/scoreboard.js";
import { addSeatPatterns } from "../assets/js/seat-patterns.js";
import { BOARDS } from "./boards.js";
import { startEngine } from "./engine.js";
import { loadScript } from "./load-script.js";

/**
 * @typedef {object} Replay
 * @property {number} number
 * @property {{game: GameKind, rules: unknown, players: [string, string], moves: string[], opening?: number[],
 *   score: [number, number], forfeit?: Forfeit}} record Its moves are only those of any draft.
 * @property {string | null} illegal_move
 * @property {unknown} board
 */

const GAMES_IN_A_FILE = 20;
/** A whole game plays in about this long, within the limits for a move. */
const PLAYING_MS = 45_000;
const [FASTEST_MOVE_MS, SLOWEST_MOVE_MS] = [200, 700];

const slider = /** @type {HTMLInputElement} */ (byId("step"));
const address = new URLSearchParams(location.hash.slice(1));

/** The finished game, as the app's parts take it. It is seen from the loser's seat. @param {Replay["record"]} record */
function finalState({ game, players, score, forfeit }) {
  /** @type {Seat} */
  const seat = forfeit?.seat ?? (score[1] < score[0] ? 1 : 0);
  const winner = !forfeit && score[0] === score[1] ? null : otherSeat(seat);
  const result = { winner, forfeit: forfeit ?? null };
  /** @type {Partial<GameState>} */
  const state = { id: "replay", game, players: [OUTSIDE, OUTSIDE], names: players, score, result, seat, awaited: [] };
  return /** @type {GameState} */ (state);
}

/** What decided the game apart from its moves. @param {GameState} state @param {number | null} lead Seat 0's, from the cutters. */
function verdict(state, lead) {
  if (state.result?.forfeit)
    return `${playerName(state, state.seat)} lost by its forfeit. Here is the game until then.`;
  if (lead === null) return "";
  const [points, favoured] = [formatCount(Math.round(Math.abs(lead)), "point"), playerName(state, lead < 0 ? 1 : 0)];
  return `At these players’ skill, the cutters were worth about ${points} to ${favoured}.`;
}

/** @param {(index: number) => void} seek @returns {() => void} It stops the playing. */
function bindPlayButton(seek) {
  const lastIndex = Number(slider.max);
  const delay = clamp(PLAYING_MS / lastIndex, FASTEST_MOVE_MS, SLOWEST_MOVE_MS);
  let timer = 0;

  /** @param {boolean} isPlaying */
  function setPlaying(isPlaying) {
    clearInterval(timer);
    timer = isPlaying ? setInterval(advance, delay) : 0;
    byId("play").ariaLabel = isPlaying ? "Pause" : "Play";
    // A screen reader would read out every move.
    byId("status").ariaLive = isPlaying ? "off" : "polite";
  }

  function advance() {
    seek(slider.valueAsNumber + 1);
    if (slider.valueAsNumber === lastIndex) setPlaying(false);
  }

  byId("play").addEventListener("click", () => {
    if (!timer && slider.valueAsNumber === lastIndex) seek(0);
    setPlaying(!timer);
  });
  setPlaying(false);
  return () => setPlaying(false);
}

/** @param {Replay} replay */
function show({ number, record, illegal_move: illegalMove, board: boardData }) {
  const [scoreboard, state] = [
    createScoreboard(Math.floor(Math.max(...record.score)) + (record.game === "triangles" ? 0.5 : 0)),
    finalState(record),
  ];
  const board = BOARDS[record.game](record.rules, boardData, scoreboard.inventories);
  const draftSteps = record.moves.length;
  const steps = [...new Set([0, draftSteps, ...board.moves.map((_, index) => draftSteps + index + 1)])];
  const recordText = JSON.stringify({ ...record, moves: [...record.moves, ...board.moves.map(({ text }) => text)] });
  const isAtEnd = () => slider.value === slider.max;
  /** @type {ReturnType<typeof createAnalysisPanel> | undefined} */
  let analysis;

  /** @param {MoveMark[]} marks */
  function showMarks(marks) {
    const isIllegalShown = isAtEnd() && illegalMove && board.canMark(illegalMove);
    board.showMarks(isIllegalShown ? [{ move: illegalMove, kind: "illegal" }] : marks);
  }

  /** @param {number} index The slider clamps it. */
  function render(index) {
    slider.value = String(index);
    const step = steps[slider.valueAsNumber];
    keepInHistory({ step });
    const made = board.moves.slice(0, Math.max(step - draftSteps, 0));
    const [first, second] = SEATS.map((seat) => made.reduce((sum, it) => sum + (it.seat === seat ? it.gain : 0), 0));
    const isOpening = Boolean(record.opening?.includes(step - 1));
    /** @type {GameState} */
    const position = {
      ...state,
      step,
      in_opening: isOpening,
      score: [first, second],
      result: isAtEnd() ? state.result : null,
    };
    scoreboard.render(position);
    board.render(made.length);
    showMarks([]);
    analysis?.showPosition(slider.valueAsNumber);
    byId("replay").classList.toggle("before-draft", step < draftSteps);
    byId("replay").classList.toggle("forfeited", Boolean(position.result?.forfeit));
    byId("status").textContent = positionMessage(position, steps);
    const last = made.at(-1);
    const mover = isOpening ? "the referee" : last && record.players[last.seat];
    byId("move").textContent = last
      ? `Move ${step}${draftSteps ? ` (cut ${made.length})` : ""}, by ${mover}: ${last.text}`
      : step
        ? "Those moves were the draft."
        : "";
  }

  /** @param {number} index */
  function seek(index) {
    stopPlaying();
    render(index);
  }

  async function explain() {
    byId("explain").hidden = true;
    byId("analysis").textContent = "Loading the engine…";
    try {
      const engine = await startEngine(recordText);
      byId("verdict").textContent = verdict(state, await engine.cutters());
      /** On a phone, the mistakes are far below the board. @param {number} index */
      const onSeek = (index) => {
        seek(index);
        byId("board").scrollIntoView({ block: "nearest" });
      };
      analysis = createAnalysisPanel({ engine, state, steps, showMarks }, { onSeek });
      byId("analysis").replaceChildren(analysis.element);
      analysis.showPosition(slider.valueAsNumber);
    } catch (error) {
      byId("analysis").textContent = formatError(error);
      byId("explain").hidden = false;
    }
  }

  /** @param {PointerEvent} event */
  function showPlace({ clientX, clientY }) {
    byId("place").textContent = board.describe(toPicture(board.picture, [clientX, clientY]));
  }

  slider.max = String(steps.length - 1);
  const stopPlaying = bindPlayButton(render);
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  byId("back").addEventListener("click", () => seek(slider.valueAsNumber - 1));
  byId("forward").addEventListener("click", () => seek(slider.valueAsNumber + 1));
  byId("explain").addEventListener("click", explain);
  addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
    const change = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (change && target !== slider && !altKey && !metaKey) seek(slider.valueAsNumber + change);
  });
  board.picture.addEventListener("pointermove", showPlace);
  board.picture.addEventListener("pointerdown", showPlace);

  byId("title").textContent = document.title = `Game ${number}: ${gameTitle(state)}`;
  byId("title").after(scoreboard.element);
  byId("board").style.setProperty("--ratio", String(board.ratio));
  byId("board").append(board.picture);
  const logTitle = record.forfeit && `Game ${number} against ${record.players[otherSeat(record.forfeit.seat)]}`;
  document.getElementById("log-title")?.append(logTitle ?? "");
  const link = {
    label: "Download the record",
    className: "button quiet",
    fileName: `${record.players.join("-")}-game${number}.json`,
  };
  byId("links").prepend(downloadLink(link, async () => new Blob([`${recordText}\n`]), reportError));
  render(indexOfStep(steps, history.state?.step ?? address.get("step")));
}

async function load() {
  const [first, second] = (address.get("pair") ?? "").split("-").map(Number);
  const number = Number(address.get("game"));
  /** The file's lines add to it. @type {Replay[]} */
  const replays = [];
  Reflect.set(globalThis, "lionshareReplays", replays);
  await loadScript(`replays/${first}-${second}-${Math.floor((number - 1) / GAMES_IN_A_FILE)}.js`);
  const replay = replays.find((replay) => replay.number === number);
  byId(replay ? "replay" : "missing").hidden = false;
  if (!replay) return;
  const unspoiled = address.get("step") === "0" ? "&unspoiled=1" : "";
  byId("pair").setAttribute("href", `games.html#player=${first}&opponent=${second}${unspoiled}`);
  byId("start").setAttribute("href", `#pair=${first}-${second}&game=${number}&step=0`);
  show(replay);
}

addEventListener("hashchange", () => location.reload());
addSeatPatterns();
load();
