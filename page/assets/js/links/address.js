// The addresses that are shared, and where they work.

import * as api from "../api.js";

/** A game travels in the fragment, which no host sees. */
export const GAME_FRAGMENT = "#game=";

/** The address at which others reach a screen. It has no key, and not the visitor's own invitation. @param {string} path */
export async function sharedUrl(path, query = "") {
  const origin = api.backend.access === "granted" ? (await api.getCatalog()).shared_origin : undefined;
  return (origin ?? location.origin) + api.backend.screenUrl(path, query);
}

/** @param {Parameters<typeof api.getLink>} request */
export const gameUrl = async (...request) => (await sharedUrl("/")) + GAME_FRAGMENT + (await api.getLink(...request));

/** Who can open an address. @param {string} url */
export function reachOf(url) {
  const { hostname, protocol } = new URL(url);
  if (/^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/.test(hostname)) return "this computer";
  // The offline app needs HTTPS, so this is a server that was started with --host.
  return protocol === "http:" ? "this network" : "anywhere";
}

/**
 * Goes to what a link to any Lionshare names, in this one. It says whether the text had such a link.
 * @param {string} text It may have a message around the link.
 */
export function followLink(text) {
  const [, game] = text.match(/#game=(\S*)/) ?? [];
  const [puzzle] = text.match(/\/puzzles\/[\d-]+/) ?? [];
  const [board] = text.match(/game=\w+&board=[^\s#]*/) ?? [];
  if (game !== undefined) location.assign(api.screenUrl("/") + GAME_FRAGMENT + game);
  else if (puzzle ?? board) location.assign(api.screenUrl(puzzle ?? "/", board));
  return (game ?? puzzle ?? board) !== undefined;
}
