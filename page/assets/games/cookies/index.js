/** @import { CookiesBoard, GameState } from "../../../types/app.js" */
/** @import { Choices, GameModule } from "../../js/game-module.js" */
/** @import { RadioGroup } from "../../js/radio-group.js" */
import { inputRow } from "../../js/radio-group.js";
import { coverPicture, illustratedRules } from "./illustrations.js";
import { lesson } from "./lesson.js";
import { STANDARD_SIZES } from "./rounds.js";

/** @type {RadioGroup} */
const BOARD = {
  name: "side",
  label: "Board",
  options: [
    ["20", "Small"],
    ["50", "Full 50×50"],
    ["other", "Other"],
  ],
  defaultValue: "20",
};

/** @type {RadioGroup} */
const CUTTERS = {
  name: "deal",
  label: "Cutters",
  options: [
    ["true", "Dealt"],
    ["false", "Design your own"],
  ],
  defaultValue: "true",
};

/** @param {Choices} choices @param {string} mode */
function setupFields({ side, width = "30", sizes = STANDARD_SIZES.join(", ") }, mode) {
  const isRated = mode === "rated";
  const typed = [
    inputRow("Side", { name: "width", value: width, type: "number", min: isRated ? 20 : 4, max: 64 }),
    inputRow("Sizes", {
      name: "sizes",
      value: sizes,
      pattern: "\\D*(\\d{1,2}(\\D+|$)){1,5}",
      title: "Such as 11, 8, 5",
    }),
  ];
  if (isRated) return side === "other" ? [BOARD, typed[0]] : [BOARD];
  // A link can't seal an offer, so its cutters are dealt.
  return [BOARD, ...(side === "other" ? typed : []), ...(mode === "links" ? [] : [CUTTERS])];
}

/** The app refuses a rated game that names its sizes, even the standard ones. @param {number} side @param {number[]} [sizes] */
const optionsOf = (side, sizes) => ({ side, sizes: sizes?.join() === STANDARD_SIZES.join() ? undefined : sizes });

/** @param {FormData} form */
function ruleOptions(form) {
  const sizes = form.get("sizes")?.toString().match(/\d+/g)?.map(Number);
  return optionsOf(Number(form.get("width") ?? form.get("side")), sizes);
}

/** @param {GameState<CookiesBoard>} state */
const rematchOptions = ({ board: { side, rounds } }) =>
  optionsOf(
    side,
    rounds.map(({ size }) => size),
  );

/** @type {GameModule<CookiesBoard>} */
export const cookies = {
  kind: "cookies",
  title: "Cookies",
  tagline: "Fit your cutters in, and cut the most dough.",
  goal: "The most dough wins, once no cutter fits.",
  lesson,
  quickOptions: { side: 20 },
  ratedBoards: "A rated game has cutters of 11, 8 and 5 cells, and a dough from 20×20 to 64×64.",
  coverPicture,
  illustratedRules,
  setupFields,
  ruleOptions,
  rematchOptions,
  maxScore: ({ side }) => side * side,
  listedMoves: 3,
  moveLabel: (_, rank) => `Choice ${rank + 1}`,
  canMark: (text, { side }) => /^\d+,\d+(;\d+,\d+)*$/.test(text) && text.split(/[,;]/).every((at) => Number(at) < side),
  loadBoard: () => import("./board.js"),
};
