/** @import { GameModule } from "../game-module.js" */
import * as api from "../api.js";
import { gameOfKind } from "../catalog.js";
import { formatDay, formatIsoDay, parseIsoDay, today } from "../days.js";
import { html, quietButton, setHeaderActions } from "../dom.js";
import { formatCount } from "../format.js";
import { sharedUrl } from "../links/address.js";
import { showLinkDialog } from "../links/dialogs.js";
import { showRules } from "../play/dialogs.js";
import { keepInHistory } from "../reloading.js";
import { exerciseScreen } from "./screen.js";

const GRADES = ["Easy", "Medium", "Hard", "Very hard"];

/** @param {number} day */
const puzzlePath = (day) => `/puzzles/${formatIsoDay(day)}`;

/** @param {number} day */
async function praise(day) {
  const { streak } = await api.getProgress();
  const isInStreak = streak > 0 && day <= today() && day >= today() - streak;
  return isInStreak ? `Right! Your streak is ${formatCount(streak, "day")}.` : "Right!";
}

/** The latest earlier day whose puzzle is unsolved. @param {number} day @param {Set<string>} solved @returns {number} */
const nextDay = (day, solved) => (solved.has(`puzzle-${day - 1}`) ? nextDay(day - 1, solved) : day - 1);

/** One day's puzzle. @param {GameModule[]} games @param {string} [date] Without it, today's. */
export async function puzzleScreen(games, date) {
  const day = date ? parseIsoDay(date) : today();
  keepInHistory(null, new URL(api.screenUrl(puzzlePath(day)), location.href));
  const id = `puzzle-${day}`;
  const [{ state, grade }, { solved }] = await Promise.all([api.getExercise(id), api.getProgress()]);
  const game = gameOfKind(games, state.game);
  const share = () =>
    showLinkDialog("Share this puzzle", "The link gives nothing away.", () => sharedUrl(puzzlePath(day)));
  setHeaderActions(
    quietButton("Rules", () => showRules(game, state)),
    quietButton("Share", share),
  );
  const nextUrl = api.screenUrl(puzzlePath(nextDay(day, new Set(solved))));
  return exerciseScreen(game, state, {
    title: `${day === today() ? "Today’s puzzle" : `Puzzle of ${formatDay(day)}`} · ${GRADES[(grade ?? 1) - 1]}${solved.includes(id) ? " ✓" : ""}`,
    task: `Find a move that wins. ${game.goal}`,
    judge: (move) => api.attempt(id, { move, today: today() }),
    praise: () => praise(day),
    onward: () => [html("a", { class: "button primary", href: nextUrl }, "Another puzzle")],
  });
}
