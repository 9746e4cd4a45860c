/** @import { GameModule } from "../game-module.js" */
import * as api from "../api.js";
import { gameOfKind } from "../catalog.js";
import { today } from "../days.js";
import { showDialog } from "../dialog.js";
import { button, html } from "../dom.js";
import { showStartFailure } from "../play/dialogs.js";
import { HUMAN } from "../players.js";
import { exerciseScreen } from "./screen.js";

/** @param {GameModule} game */
async function offerFirstGame({ kind, lesson, quickOptions }) {
  if ((await showDialog(lesson.ending.title, [lesson.ending.text], ["Not now", "Play Easy"])) !== "Play Easy") return;
  await api.openNewGame({ game: kind, players: [HUMAN, "easy"], options: quickOptions }).catch(showStartFailure);
}

/** One step of a game's lesson. @param {GameModule[]} games @param {string} kind @param {number} step From 0. */
export async function lessonScreen(games, kind, step) {
  const id = `${kind}-${step}`;
  const { state } = await api.getExercise(id);
  const game = gameOfKind(games, kind);
  const { steps } = game.lesson;
  const next =
    step + 1 < steps.length
      ? html("a", { class: "button primary", href: api.screenUrl(`/lessons/${kind}/${step + 1}`) }, "Next")
      : button("Next", () => offerFirstGame(game), { class: "primary" });
  const { title, task } = steps[step];
  return exerciseScreen(game, state, {
    title: `${step + 1} of ${steps.length}: ${title}`,
    task,
    judge: (move) => api.attempt(id, { move, today: today() }),
    praise: async () => "Right!",
    onward: () => [next],
  });
}
