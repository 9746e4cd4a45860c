// Dates as days since 1970, by the calendar where the person is.

const DAY_MS = 86_400_000;

export function today() {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY_MS;
}

/** Such as "2027-01-31". @param {number} day */
export const formatIsoDay = (day) => new Date(day * DAY_MS).toISOString().slice(0, 10);

/** @param {string} text */
export function parseIsoDay(text) {
  const day = Date.parse(text) / DAY_MS;
  if (!Number.isInteger(day) || formatIsoDay(day) !== text) throw new Error(`“${text.slice(0, 20)}” is not a date`);
  return day;
}

/** Such as "31 January". @param {number} day */
export const formatDay = (day) =>
  new Date(day * DAY_MS).toLocaleDateString([], { day: "numeric", month: "long", timeZone: "UTC" });
