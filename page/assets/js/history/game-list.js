/** @import { ListedGame } from "../../../types/app.js" */
/** @import { StatusLine } from "../status-line.js" */
import * as api from "../api.js";
import { showDialog } from "../dialog.js";
import { button, focusIfLost, html, setEnabled } from "../dom.js";
import { capitalise } from "../format.js";
import { resultTitle } from "../messages.js";
import { CORRESPONDENT, canGoOnHere, FRIEND, gameTitle, isImported } from "../players.js";

/** @param {ListedGame} listed */
function gameLink(listed) {
  const date = new Date(1000 * listed.started_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const details = [capitalise(listed.game)];
  if (listed.rated) details.push("rated");
  if (!listed.result && !canGoOnHere(listed)) details.push("goes on only on its server");
  if (listed.challenge) details.push("challenge");
  if (!isImported(listed)) details.push(date);
  if (listed.players.includes(CORRESPONDENT)) details.splice(1, 0, "by link");
  // The end of such a game, like the answer to a challenge, may still have to be sent.
  const mayNeedSending = listed.players.includes(CORRESPONDENT) || listed.challenge;
  const canResume = mayNeedSending || (!listed.result && !isImported(listed) && canGoOnHere(listed));
  return html(
    "a",
    { href: api.screenUrl(canResume ? `/games/${listed.id}` : `/games/${listed.id}/review`) },
    html("strong", {}, gameTitle(listed)),
    html("strong", {}, listed.score.map((points) => points.toLocaleString("en")).join(" – ")),
    html("small", {}, details.join(" · ")),
    html("small", {}, resultTitle(listed)),
  );
}

/** Whether the person wants the game deleted. @param {ListedGame} listed */
async function confirmDeletion(listed) {
  if (listed.rated && !listed.result) {
    await showDialog("This game isn’t over", ["Finish or resign a rated game before you delete it."], ["OK"]);
    return false;
  }
  const notes = [`${gameTitle(listed)} will be gone for good.`];
  if (listed.rated) notes.push("Your rating stays as it is.");
  if (!listed.result && listed.players.includes(FRIEND)) notes.push("It ends for your friend too.");
  return (await showDialog("Delete this game?", [notes.join(" ")], ["Keep it", "Delete"])) === "Delete";
}

/** The stored games from the newest, a page at a time. @param {StatusLine} status */
export function createGameList(status) {
  const list = html("ul", { class: "card game-list" });
  const olderButton = button("Older games", () => loadPage().catch(status.showError));
  /** Where the next page starts. Null is the first page. @type {number | null} */
  let cursor = null;

  /** @param {ListedGame} listed */
  function gameRow(listed) {
    const attributes = { class: "quiet", title: "Delete", "aria-label": `Delete ${gameTitle(listed)}` };
    const row = html(
      "li",
      {},
      gameLink(listed),
      button("×", () => deleteRow().catch(status.showError), attributes),
    );
    async function deleteRow() {
      if (!(await confirmDeletion(listed))) return;
      await api.deleteGame(listed.id);
      const neighbour = row.nextElementSibling ?? row.previousElementSibling;
      row.remove();
      focusIfLost(neighbour?.querySelector("a"));
      status.show("Deleted.");
    }
    return row;
  }

  async function loadPage() {
    setEnabled(olderButton, false);
    const page = await api.listGames(cursor).finally(() => setEnabled(olderButton, true));
    list.append(...page.games.map(gameRow));
    cursor = page.next;
    olderButton.hidden = cursor === null;
    if (list.childElementCount === 0) status.show("No games yet. Play one, or restore a backup.");
  }

  return { elements: [list, olderButton], loadPage };
}
