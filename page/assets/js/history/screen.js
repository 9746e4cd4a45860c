/** @import { Imported, Ladder } from "../../../types/app.js" */
/** @import { GameModule } from "../game-module.js" */
import * as api from "../api.js";
import { ladderFor } from "../catalog.js";
import { button, html, setEnabled, setHeaderActions } from "../dom.js";
import { downloadLink } from "../download.js";
import { capitalise, formatCount } from "../format.js";
import { guestNote } from "../guest-note.js";
import { followLink } from "../links/address.js";
import { askForLink } from "../links/dialogs.js";
import { createStatusLine } from "../status-line.js";
import { loadStyles } from "../styles.js";
import { createGameList } from "./game-list.js";
import { ratingChart } from "./rating-chart.js";

/** A file that holds a link is no larger. */
const MAX_LINK_FILE_BYTES = 10_000;

/** @param {GameModule} game @param {Ladder} ladder */
function ladderCard(game, ladder) {
  const caption = `${formatCount(ladder.history.length - 1, "rated game")}. Your next opponent is ${capitalise(ladder.opponent)}.`;
  return html(
    "section",
    { class: "card ladder" },
    html("h2", {}, game.title, html("span", {}, String(ladder.rating))),
    ratingChart(ladder),
    html("p", { class: "note" }, caption),
  );
}

/** @param {Imported} imported */
function importMessage({ ids, added, updated }) {
  const known = ids.length - added - updated;
  const parts = [`Added ${formatCount(added, "game")}.`];
  if (updated > 0) parts.push(`Brought ${updated} up to date.`);
  if (known > 0) parts.push(`You already had ${known}.`);
  return parts.join(" ");
}

/** Says where the games are, if that is a browser. */
async function storageNote() {
  if (api.backend.hasServer) return "";
  const isPersisted = await navigator.storage?.persisted?.();
  const risk = isPersisted ? "Clearing its data deletes them" : "It has not promised to keep them";
  return html("p", { class: "note" }, `Your games are only in this browser. ${risk}, so back them up now and then.`);
}

/** The ratings, the stored games and their backup. @param {GameModule[]} games */
export async function historyScreen(games) {
  const status = createStatusLine("note");
  const ladders = html("div", { class: "ladders" });
  const listArea = html("div", { class: "list-area" });
  const fileInput = html("input", { type: "file", hidden: true, "aria-label": "A backup, or a file of records" });
  const importButton = button("Restore or import", () => fileInput.click());
  const fileName = `lionshare-backup-${new Date().toLocaleDateString("sv")}.jsonl`;
  const backupLink = downloadLink({ label: "Back up", className: "button", fileName }, api.getBackup, status.showError);

  async function load() {
    const catalog = await api.getCatalog();
    const list = createGameList(status);
    await list.loadPage();
    ladders.replaceChildren(...games.map((game) => ladderCard(game, ladderFor(catalog, game.kind))));
    listArea.replaceChildren(...list.elements);
  }

  /** @param {File} file */
  async function importFile(file) {
    const text = file.size <= MAX_LINK_FILE_BYTES ? await file.text() : "";
    if (!text.includes("{") && followLink(text)) return;
    status.show(`Reading ${file.name}…`);
    setEnabled(importButton, false);
    const imported = await api.importFile(file).finally(() => setEnabled(importButton, true));
    await load();
    status.show(importMessage(imported));
  }

  fileInput.addEventListener("change", () => {
    for (const file of fileInput.files ?? [])
      importFile(file).catch((error) => status.showError(`Could not import ${file.name}: ${error.message}`));
    fileInput.value = "";
  });
  await Promise.all([load(), loadStyles("chart", "history")]);
  document.title = "Your games · Lionshare";
  setHeaderActions(html("a", { class: "button quiet", href: api.screenUrl("/") }, "New game"));
  return html(
    "div",
    { class: "history" },
    html("h1", {}, "Your games"),
    ladders,
    html(
      "div",
      { class: "buttons" },
      backupLink,
      importButton,
      button("Open a link", () => askForLink()),
    ),
    fileInput,
    status.element,
    await storageNote(),
    guestNote(),
    listArea,
  );
}
