/** @import { GameModule } from "../js/game-module.js" */
import { cookies } from "./cookies/index.js";
import { triangles } from "./triangles/index.js";

/** @type {GameModule[]} */
export const GAMES = [cookies, triangles];
