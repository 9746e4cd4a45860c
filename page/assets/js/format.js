/** @import { Judgement, Outlook, Seat } from "../../types/app.js" */

/** @param {string} text */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** For example "1 cell" or "2 cells". @param {number} count @param {string} noun */
export const formatCount = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** A seat's final lead, such as "+3" if it is proved or "≈ -12" if not. @param {Outlook} outlook @param {Seat} seat */
export function formatMargin({ margin, exact }, seat) {
  const lead = seat === 0 ? margin : -margin;
  const maximumFractionDigits = exact || Math.abs(lead) < 10 ? 1 : 0;
  const text = lead.toLocaleString("en", { signDisplay: "exceptZero", maximumFractionDigits });
  return exact ? text : `≈ ${text}`;
}

/** What a mistake gave up, such as "1 point" if it is proved or "about 12 points" if not. @param {Judgement} judgement */
export const formatLoss = ({ loss, exact }) =>
  exact ? formatCount(loss, "point") : `about ${formatCount(Math.round(loss), "point")}`;

/** An error's message as a sentence. @param {unknown} error */
export function formatError(error) {
  const text = capitalise(error instanceof Error ? error.message : String(error));
  return /[.?]$/.test(text) ? text : `${text}.`;
}
