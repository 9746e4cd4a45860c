// The dialogs that give a link, and the one that takes one.

/** @import { GameState } from "../../../types/app.js" */
import * as api from "../api.js";
import { showDialog } from "../dialog.js";
import { button, html } from "../dom.js";
import { downloadLink } from "../download.js";
import { nameField } from "../name-field.js";
import { isYou } from "../players.js";
import { savedChoices } from "../saved-choices.js";
import { createStatusLine } from "../status-line.js";
import { followLink, gameUrl, reachOf, sharedUrl } from "./address.js";

const WARNINGS = {
  "this computer":
    "This link works only on this computer. For another device, send the file, which any Lionshare imports under Your games.",
  "this network":
    "This link works only on this network, while this Lionshare runs. For anywhere else, send the file, which any Lionshare imports under Your games.",
};

/** Opens the device's share sheet, and says whether it could. @param {string} url */
export async function shareOnDevice(url) {
  if (!navigator.share || reachOf(url) === "this computer") return false;
  // The person may close the sheet, which is no failure.
  return navigator.share({ url }).then(
    () => true,
    ({ name }) => name === "AbortError",
  );
}

/** @param {HTMLInputElement} field */
export function linkField(field) {
  const copyButton = button("Copy", () => {
    field.select();
    // `navigator.clipboard` needs HTTPS, which a home network doesn't have.
    if (document.execCommand("copy")) copyButton.textContent = "Copied";
  });
  // A field with the focus would bring up a phone's keyboard.
  copyButton.autofocus = true;
  return html("div", { class: "link-field" }, field, copyButton);
}

/**
 * @param {string} title
 * @param {string} text
 * @param {() => Promise<string>} getUrl It is asked again when the person changes their name.
 * @param {{asksName?: boolean, file?: {name: string, get: () => Promise<Blob>}}} options By default, the file holds the link.
 */
export async function showLinkDialog(title, text, getUrl, { asksName = false, file } = {}) {
  const field = html("input", { readonly: true, value: await getUrl(), "aria-label": "Link" });
  const status = createStatusLine("note");
  /** @type {(string | Node)[]} */
  const content = [text, linkField(field)];
  if (asksName) {
    const setName = async (/** @type {string} */ name) => {
      const url = await getUrl();
      if (name === savedChoices().name) field.value = url;
    };
    content.splice(
      1,
      0,
      nameField((name) => setName(name).catch(status.showError)),
    );
  }
  const reach = reachOf(field.value);
  const actions = html("div", { class: "buttons" });
  if ("share" in navigator && reach !== "this computer")
    actions.append(button("Send…", () => shareOnDevice(field.value), { class: "primary" }));
  if (reach !== "anywhere") {
    content.push(html("p", { class: "note" }, WARNINGS[reach]));
    const link = { label: "Save the file", className: "button", fileName: file?.name ?? "lionshare-link.txt" };
    actions.append(downloadLink(link, file?.get ?? (async () => new Blob([`${field.value}\n`])), status.showError));
  }
  await showDialog(title, [...content, actions, status.element], ["Done"]);
}

/** @param {GameState} state @param {number} step The position at which the review opens. */
export function shareGame(state, step = state.step) {
  const isWholeGame = state.result && step === state.step;
  const getUrl = () => gameUrl(state.id, { purpose: "review", step, name: savedChoices().name ?? "" });
  const file = { name: `${state.game}.json`, get: () => api.getRecordFile(state.id) };
  const text = `The link carries every move, and opens ${isWholeGame ? "the game" : "this position"} in the review.`;
  return showLinkDialog(`Share this ${isWholeGame ? "game" : "position"}`, text, getUrl, {
    asksName: isYou(state, state.seat),
    file,
  });
}

/** @param {GameState} state */
export function shareChallenge(state) {
  const getUrl = () => gameUrl(state.id, { purpose: "challenge", name: savedChoices().name ?? "" });
  const [title, text] = state.challenge
    ? ["Send your answer", "The link shows your margin beside theirs, and lets them review your game."]
    : ["Challenge a friend", "They get the same start, seat and level, with your margin to beat."];
  return showLinkDialog(title, text, getUrl, { asksName: true });
}

/** @param {string} query */
export const shareBoard = (query) =>
  showLinkDialog("Share this board", "The link carries the points and the rules.", () => sharedUrl("/", query));

/** A link opens in the browser, which is not always where the games are. */
export async function askForLink(text = "Paste a link to a game, a board or a puzzle, from any Lionshare.") {
  const field = html("input", { "aria-label": "Link", autocomplete: "off" });
  // The first button is the one that Enter presses.
  const answer = await showDialog(
    "Open a link",
    [text, html("div", { class: "link-field" }, field)],
    ["Open", "Cancel"],
  );
  if (answer === "Open" && !followLink(field.value)) await askForLink("That is no Lionshare link. Paste all of it.");
}
