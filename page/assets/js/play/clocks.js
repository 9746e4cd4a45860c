/** @import { GameState } from "../../../types/app.js" */
import { html } from "../dom.js";
import { SEATS } from "../players.js";

const TICK_MS = 100;
/** A move takes this long to arrive, so a clock waits as long before it runs. */
const LATENCY_MS = 400;

/** Such as "4:59.9". @param {number} ms */
function formatClock(ms) {
  const tenths = Math.max(0, Math.floor(ms / 100));
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

/**
 * Shows bots' clocks. The referee's figure comes with each move, and meanwhile the thinker's runs down.
 * @param {HTMLElement[]} cards Each seat's place on the scoreboard.
 * @param {number} pauseMs The time after each move that is on nobody's clock.
 */
export function createClocks(cards, pauseMs) {
  const clocks = SEATS.map(() => html("span", { class: "clock", role: "timer" }));
  let timer = 0;

  /** @param {GameState} state @param {boolean} isRunning */
  return function render({ time_left_ms: left, awaited }, isRunning) {
    clearInterval(timer);
    if (!left) return;
    const began = performance.now() + pauseMs + LATENCY_MS;
    // In a draft, nothing shows which of two bots is thinking.
    const thinker = isRunning && awaited.length === 1 ? awaited[0] : undefined;
    const tick = () => {
      const thought = Math.max(0, performance.now() - began);
      for (const [seat, ms] of left.entries())
        clocks[seat].textContent = ms === null ? "" : formatClock(ms - (seat === thinker ? thought : 0));
    };
    for (const seat of SEATS) cards[seat].append(clocks[seat]);
    tick();
    timer = setInterval(tick, TICK_MS);
  };
}
