/** @import { GameState, Seat } from "../../types/app.js" */
import { html, svg } from "./dom.js";
import { isMyTurn, nameOf, SEATS } from "./words.js";

/** @param {Seat} seat */
function playerCard(seat) {
  const token = svg(
    "svg",
    { class: "seat-icon", viewBox: "0 0 20 20", "aria-hidden": "true" },
    svg("circle", { class: `seat-fill seat-${seat}`, cx: 10, cy: 10, r: 9.4 }),
  );
  const name = html("span", { class: "name" });
  const score = html("span", { class: "score" });
  const kit = html("div", { class: "inventory" });
  const card = html("div", { class: `player seat-${seat}` }, token, name, score, kit);
  return { card, name, score, kit, share: html("div", { class: `seat-${seat}` }) };
}

export function createScoreboard() {
  const players = SEATS.map(playerCard);
  const shares = html("div", { class: "score-bar" }, ...players.map(({ share }) => share));
  return {
    element: html(
      "section",
      { class: "scoreboard", "aria-label": "Score" },
      ...players.map(({ card }) => card),
      shares,
    ),
    kits: players.map(({ kit }) => kit),
    /** @param {GameState<unknown>} state */
    show(state) {
      const total = state.score[0] + state.score[1];
      for (const seat of SEATS) {
        const { card, name, score, share } = players[seat];
        const awaited = isMyTurn(state) ? seat === state.seat : state.awaited.includes(seat);
        card.classList.toggle("awaited", awaited);
        card.classList.toggle("thinking", awaited && !isMyTurn(state));
        name.textContent = nameOf(state, seat);
        score.textContent = state.score[seat].toLocaleString("en");
        share.style.flexGrow = String(total ? (2 * state.score[seat]) / total : 1);
      }
    },
  };
}
