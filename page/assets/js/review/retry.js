/** @import { GameModule } from "../game-module.js" */
import * as api from "../api.js";
import { boardIn, button, focusIfLost, quietButton, setHeaderActions } from "../dom.js";
import { exerciseScreen } from "../exercise/screen.js";
import { showStartFailure } from "../play/dialogs.js";
import { playOnAfter } from "./play-on.js";

/**
 * Puts a mistake's position in the review's place, until the person goes back. The review keeps its analysis.
 * @param {GameModule} game
 * @param {{id: string, step: number, move: string, title: string}} mistake
 * @param {{element: HTMLElement, restore: () => void}} review
 */
export async function retryMistake(game, { id, step, move, title }, review) {
  const opener = document.activeElement;
  const position = await api.getStateAtStep(id, step);
  if (!review.element.isConnected) return;
  const goBack = () => screen.isConnected && history.state?.isRetry && history.back();
  /** @param {string} better */
  function onward(better) {
    const playOn = () => playOnAfter(position, better).catch(showStartFailure);
    const back = button("Back to the review", goBack);
    return api.INVITE ? [back] : [button("Play on", playOn, { class: "primary" }), back];
  }
  const screen = await exerciseScreen(game, position, {
    title,
    task: "Find a better move than the dotted one.",
    marks: [{ move, kind: "mistake" }],
    judge: (tried) => api.retry(id, step, tried),
    praise: async () => "That’s better!",
    onward,
  });
  const { scrollY } = window;
  history.pushState({ isRetry: true }, "");
  review.element.replaceWith(screen);
  focusIfLost(boardIn(screen));
  setHeaderActions(quietButton("Review", goBack));
  addEventListener(
    "popstate",
    () => {
      screen.replaceWith(review.element);
      review.restore();
      focusIfLost(opener);
      scrollTo(0, scrollY);
    },
    { once: true },
  );
}
