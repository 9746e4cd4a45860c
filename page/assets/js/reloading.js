// What a page keeps through a reload.

/** @param {unknown} state @param {URL} [url] */
export function keepInHistory(state, url) {
  // Safari refuses more than a few changes a second, as while a slider is dragged.
  try {
    history.replaceState(state, "", url);
  } catch {}
}

/** Changes one value in the page's query. Without a value, it is removed. @param {string} name @param {string} [value] */
export function keepInAddress(name, value) {
  const url = new URL(location.href);
  if (value === undefined) url.searchParams.delete(name);
  else url.searchParams.set(name, value);
  // A query may hold these as they are, and a person may copy the address.
  url.search = url.search.replace(/%(2F|2C|3B)/g, decodeURIComponent);
  keepInHistory(history.state, url);
}
