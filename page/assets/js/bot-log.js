/** @import { GameState } from "../../types/app.js" */
import { html } from "./dom.js";

/** Some of a bot's output, which can be folded away. @param {string} title @param {string} text */
export const botLog = (title, text) =>
  html("details", { class: "bot-log", open: true }, html("summary", {}, title), html("pre", { tabindex: 0 }, text));

/** All but the first line of a forfeit's reason, which is in the status line. @param {GameState} state */
export function forfeitLog({ result }) {
  const [, ...rest] = result?.forfeit?.reason.split("\n") ?? [];
  return rest.length ? botLog("Why it forfeited", rest.join("\n")) : "";
}
