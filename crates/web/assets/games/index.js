/** @import { Game } from "../js/types.js" */
import { cookies } from "./cookies/index.js";
import { triangles } from "./triangles/index.js";

/** @type {Game[]} */
export const GAMES = [cookies, triangles];
