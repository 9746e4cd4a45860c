/** @import { GameModule } from "../game-module.js" */
import * as api from "../api.js";
import { button, quietButton, setHeaderActions } from "../dom.js";
import { exerciseScreen } from "../exercise/screen.js";

/**
 * Puts a mistake's position in the review's place, until the person goes back. The review keeps its analysis.
 * @param {GameModule} game
 * @param {{id: string, step: number, move: string, title: string}} mistake
 * @param {{element: HTMLElement, restore: () => void}} review
 */
export async function retryMistake(game, { id, step, move, title }, review) {
  const position = await api.getStateAtStep(id, step);
  if (!review.element.isConnected) return;
  const goBack = () => screen.isConnected && history.state?.isRetry && history.back();
  const screen = exerciseScreen(game, position, {
    title,
    task: "Find a better move than the dotted one.",
    marks: [{ move, kind: "mistake" }],
    judge: (tried) => api.retry(id, step, tried),
    praise: async () => "That’s better!",
    onward: [button("Back to the review", goBack, { class: "primary" })],
  });
  const { scrollY } = window;
  history.pushState({ isRetry: true }, "");
  review.element.replaceWith(screen);
  setHeaderActions(quietButton("Review", goBack));
  addEventListener(
    "popstate",
    () => {
      screen.replaceWith(review.element);
      review.restore();
      scrollTo(0, scrollY);
    },
    { once: true },
  );
}
