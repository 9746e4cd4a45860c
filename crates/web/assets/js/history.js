/** @import { Catalog, Ladder, ListedGame } from "../../types/app.js" */
/** @import { GameModule } from "./game-module.js" */
import * as api from "./api.js";
import { button, html, setActions, svg } from "./dom.js";
import { capitalised, counted, explained, nameOf, SEATS, verdict } from "./words.js";

/** @param {Ladder} ladder */
function ratingPlot({ history, rungs }) {
  const top = Math.max(25 * (1 + Math.floor(Math.max(...history) / 25)), 50) + 8;
  /** @param {number} rating */
  const y = (rating) => 104 - (100 * rating) / top;
  const places = history.map((rating, index) => [6 + (236 * index) / Math.max(history.length - 1, 8), y(rating)]);
  const guides = rungs
    .filter(([from]) => from < top)
    .flatMap(([from, level]) => [
      svg("path", { class: "grid-line", d: `M0 ${y(from)}H248` }),
      svg("text", { x: 252, y: y(from) + 3 }, new Text(`${from} ${capitalised(level)}`)),
    ]);
  const [cx, cy] = places[places.length - 1];
  return svg(
    "svg",
    { class: "chart", viewBox: "0 0 310 112", role: "img", "aria-label": `Ratings: ${history.slice(-20).join(", ")}` },
    ...guides,
    svg("polyline", { class: "rating-line", points: places.join(" ") }),
    svg("circle", { class: "seat-fill seat-0", cx, cy, r: 4.5 }),
  );
}

/** @param {GameModule} game @param {Ladder} ladder */
function ladderCard(game, ladder) {
  const played = `${counted(ladder.history.length - 1, "rated game")}. Next: ${capitalised(ladder.opponent)}.`;
  return html(
    "section",
    { class: "card ladder" },
    html("h2", {}, game.title, html("span", {}, String(ladder.rating))),
    ratingPlot(ladder),
    html("p", { class: "note" }, played),
  );
}

/** @param {ListedGame} game */
function gameRow(game) {
  const isOwn = !game.players.includes("outside");
  const date = new Date(1000 * game.started_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const about = [capitalised(game.game), game.rated && "rated", isOwn && date].filter(Boolean).join(" · ");
  return html(
    "li",
    {},
    html(
      "a",
      { href: `/games/${game.id}${game.result || !isOwn ? "/review" : ""}` },
      html("strong", {}, SEATS.map((seat) => nameOf(game, seat)).join(" against ")),
      html("strong", {}, game.score.map((points) => points.toLocaleString("en")).join(" – ")),
      html("small", {}, about),
      html("small", {}, verdict(game)),
    ),
  );
}

/** @param {GameModule[]} games @param {Catalog} catalog */
export async function historyScreen(games, { ladders }) {
  const list = html("ul", { class: "card game-list" });
  const status = html("p", { class: "note", role: "status" });
  const more = button("Older games", () => extend().catch(complain));
  const picker = html("input", { type: "file", hidden: true, "aria-label": "A file of records" });
  /** @type {number | null} */
  let next = null;

  /** @param {unknown} error */
  function complain(error) {
    status.replaceChildren(html("span", { class: "error" }, explained(error)));
  }

  async function extend() {
    const page = await api.list(next);
    if (next === null) list.replaceChildren();
    list.append(...page.games.map(gameRow));
    next = page.next;
    more.hidden = next === null;
    list.hidden = !list.childElementCount;
    if (list.hidden) status.textContent = "No games yet. Play one, or import some records.";
  }

  /** @param {File} file */
  async function take(file) {
    status.textContent = `Imported ${counted((await api.importRecords(file)).length, "record")}.`;
    next = null;
    await extend();
  }

  picker.addEventListener("change", () => {
    for (const file of picker.files ?? []) take(file).catch((error) => complain(`${file.name}: ${error.message}`));
    picker.value = "";
  });
  await extend();
  document.title = "Your games · Lionshare";
  setActions(html("a", { class: "button quiet", href: "/" }, "New game"));
  return html(
    "div",
    { class: "history" },
    html("h1", {}, "Your games"),
    html("div", { class: "ladders" }, ...games.map((game) => ladderCard(game, ladders[game.kind]))),
    html(
      "div",
      { class: "buttons" },
      button("Import records", () => picker.click()),
      html("a", { class: "button", href: "/api/records", download: "lionshare.jsonl" }, "Export all"),
    ),
    picker,
    status,
    list,
    more,
  );
}
