/** @import { Catalog, Ladder, ListedGame } from "../../../types/app.js" */
/** @import { GameModule } from "../game-module.js" */
import * as api from "../api.js";
import { ladderFor } from "../catalog.js";
import { button, html, setHeaderActions } from "../dom.js";
import { capitalise, formatCount } from "../format.js";
import { resultTitle } from "../messages.js";
import { isImported, playerName, SEATS } from "../players.js";
import { createStatusLine } from "../status-line.js";
import { ratingChart } from "./rating-chart.js";

/** @param {GameModule} game @param {Ladder} ladder */
function ladderCard(game, ladder) {
  const caption = `${formatCount(ladder.history.length - 1, "rated game")}. Next: ${capitalise(ladder.opponent)}.`;
  return html(
    "section",
    { class: "card ladder" },
    html("h2", {}, game.title, html("span", {}, String(ladder.rating))),
    ratingChart(ladder),
    html("p", { class: "note" }, caption),
  );
}

/** @param {ListedGame} listed */
function gameRow(listed) {
  const date = new Date(1000 * listed.started_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const details = [capitalise(listed.game)];
  if (listed.rated) details.push("rated");
  if (!isImported(listed)) details.push(date);
  const canResume = !listed.result && !isImported(listed);
  const link = html(
    "a",
    { href: canResume ? `/games/${listed.id}` : `/games/${listed.id}/review` },
    html("strong", {}, SEATS.map((seat) => playerName(listed, seat)).join(" against ")),
    html("strong", {}, listed.score.map((points) => points.toLocaleString("en")).join(" – ")),
    html("small", {}, details.join(" · ")),
    html("small", {}, resultTitle(listed)),
  );
  return html("li", {}, link);
}

/** The ratings and the stored games. @param {GameModule[]} games @param {Catalog} catalog */
export async function historyScreen(games, catalog) {
  const list = html("ul", { class: "card game-list" });
  const status = createStatusLine("note");
  const olderButton = button("Older games", () => loadPage().catch(status.showError));
  const fileInput = html("input", { type: "file", hidden: true, "aria-label": "A file of records" });
  /** Where the next page of games starts. Null loads the first page. @type {number | null} */
  let cursor = null;

  async function loadPage() {
    const page = await api.listGames(cursor);
    if (cursor === null) list.replaceChildren();
    list.append(...page.games.map(gameRow));
    cursor = page.next;
    olderButton.hidden = cursor === null;
    const isEmpty = list.childElementCount === 0;
    list.hidden = isEmpty;
    if (isEmpty) status.show("No games yet. Play one, or import some records.");
  }

  /** @param {File} file */
  async function importFile(file) {
    const ids = await api.importRecords(file);
    status.show(`Imported ${formatCount(ids.length, "record")}.`);
    cursor = null;
    await loadPage();
  }

  fileInput.addEventListener("change", () => {
    for (const file of fileInput.files ?? [])
      importFile(file).catch((error) => status.showError(`${file.name}: ${error.message}`));
    fileInput.value = "";
  });
  await loadPage();
  document.title = "Your games · Lionshare";
  setHeaderActions(html("a", { class: "button quiet", href: "/" }, "New game"));
  return html(
    "div",
    { class: "history" },
    html("h1", {}, "Your games"),
    html("div", { class: "ladders" }, ...games.map((game) => ladderCard(game, ladderFor(catalog, game.kind)))),
    html(
      "div",
      { class: "buttons" },
      button("Import records", () => fileInput.click()),
      html("a", { class: "button", href: "/api/records", download: "lionshare.jsonl" }, "Export all"),
    ),
    fileInput,
    status.element,
    list,
    olderButton,
  );
}
