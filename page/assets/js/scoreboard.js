/** @import { GameState, Seat } from "../../types/app.js" */
import { html, svg } from "./dom.js";
import { isMyTurn, isPassAndPlay, isWatching, playerName, SEATS } from "./players.js";

/** A score with more characters than this gets a line of its own. */
const SHORT_SCORE = 5;

/** @param {Seat} seat */
function createPlayerCard(seat) {
  const icon = svg(
    "svg",
    { class: "seat-icon", viewBox: "0 0 20 20", "aria-hidden": "true" },
    svg("circle", { class: `seat-fill seat-${seat}`, cx: 10, cy: 10, r: 9.4 }),
  );
  const name = html("span", { class: "name" });
  const score = html("span", { class: "score" });
  const inventory = html("div", { class: "inventory" });
  const element = html("div", { class: `player seat-${seat}` }, icon, name, score, inventory);
  return { element, name, score, inventory };
}

/** The person's own seat always gets the light colour. @param {HTMLElement} screen @param {GameState} state */
export function keepOwnColour(screen, state) {
  screen.classList.toggle("swapped-colours", state.seat === 1 && !isPassAndPlay(state) && !isWatching(state));
}

/** It has room for the highest score from the start, so that it never moves the board. @param {number} maxScore */
export function createScoreboard(maxScore) {
  const cards = SEATS.map(createPlayerCard);
  const scoreLength = maxScore.toLocaleString("en").length;
  for (const { element } of cards) {
    element.classList.toggle("long-score", scoreLength > SHORT_SCORE);
    element.style.setProperty("--score-length", String(scoreLength));
  }
  const barSegments = SEATS.map((seat) => html("div", { class: `seat-${seat}` }));
  return {
    element: html(
      "section",
      { class: "scoreboard", "aria-label": "Score" },
      ...cards.map((card) => card.element),
      html("div", { class: "score-bar" }, ...barSegments),
    ),
    cards: cards.map((card) => card.element),
    inventories: cards.map((card) => card.inventory),
    /** @param {GameState} state */
    render(state) {
      const total = state.score[0] + state.score[1];
      for (const seat of SEATS) {
        const { element, name, score } = cards[seat];
        // In a draft both seats are awaited at once. Until the viewer has moved, only their card is highlighted.
        const isAwaited = isMyTurn(state) ? seat === state.seat : state.awaited.includes(seat);
        element.classList.toggle("awaited", isAwaited);
        element.classList.toggle("thinking", isAwaited && !isMyTurn(state) && !state.can?.send);
        name.textContent = playerName(state, seat);
        score.textContent = state.score[seat].toLocaleString("en");
        barSegments[seat].style.flexGrow = String(total ? (2 * state.score[seat]) / total : 1);
      }
    },
  };
}
