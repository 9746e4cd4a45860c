// Look-ups in the catalog, which is the server's list of levels, bots and ladders.

/** @import { Catalog, GameKind } from "../../types/app.js" */
/** @import { GameModule } from "./game-module.js" */
/** @import { RadioOption } from "./radio-group.js" */
import { capitalise } from "./format.js";

/** @param {GameModule[]} games @param {string} kind */
export function gameOfKind(games, kind) {
  const game = games.find((game) => game.kind === kind);
  if (!game) throw new Error(`this page has no board for ${kind}`);
  return game;
}

/** @param {Catalog} catalog @param {GameKind} kind */
export function ladderFor({ ladders }, kind) {
  const ladder = ladders[kind];
  if (!ladder) throw new Error(`the server has no ladder for ${kind}`);
  return ladder;
}

/**
 * The built-in levels, then the user's bots that play this game.
 * @param {Catalog} catalog
 * @param {GameKind} kind
 */
export function computerOptions({ levels, bots }, kind) {
  /** @type {RadioOption[]} */
  const levelOptions = levels.map((level) => [level, capitalise(level)]);
  /** @type {RadioOption[]} */
  const botOptions = bots.filter(({ games }) => games.includes(kind)).map(({ name }) => [`bot:${name}`, name]);
  return [...levelOptions, ...botOptions];
}
