/** @import { CookiesBoard, GameState } from "../../../types/app.js" */
/** @import { GameModule } from "../../js/game-module.js" */
/** @import { RadioGroup } from "../../js/radio-group.js" */
import { createBoard } from "./board.js";
import { coverPicture, illustratedRules } from "./illustrations.js";

const STANDARD_SIZES = [11, 8, 5];

/** @type {RadioGroup} */
const DOUGH_SIDE = {
  name: "side",
  label: "Dough",
  options: [
    ["20", "Five minutes"],
    ["50", "Full 50×50"],
  ],
  defaultValue: "20",
};

/** @param {GameState<CookiesBoard>} state */
function rematchOptions({ board: { side, rounds } }) {
  const sizes = rounds.map(({ size }) => size);
  // The server refuses a rated game that names its sizes, even the standard ones.
  const isStandard = sizes.join() === STANDARD_SIZES.join();
  return { side, sizes: isStandard ? undefined : sizes };
}

/** @type {GameModule<CookiesBoard>} */
export const cookies = {
  kind: "cookies",
  title: "Cookies",
  tagline: "Design your cutters, and cut the most dough.",
  coverPicture,
  illustratedRules,
  setupFields: () => [DOUGH_SIDE],
  ruleOptions: (form) => ({ side: Number(form.get("side")) }),
  rematchOptions,
  analysisLimits: { graphMs: 15, listedMoves: 3 },
  moveLabel: (_, rank) => `Choice ${rank + 1}`,
  createBoard,
};
