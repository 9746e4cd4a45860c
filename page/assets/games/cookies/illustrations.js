/** @import { RuleOptions } from "../../../types/app.js" */
import { svg } from "../../js/dom.js";
import { cellsMarked } from "./cells.js";
import { drawCookie } from "./drawing.js";
import { CELL_SIZE } from "./outline.js";
import { STANDARD_SIZES } from "./rounds.js";

/** @param {string[]} rows Each letter is one cookie. Capitals are the second player's, and dots are empty. */
function drawCookies(rows) {
  const letters = new Set(rows.join("").replaceAll(".", ""));
  const cookies = [...letters].map((letter) => {
    const seat = letter === letter.toUpperCase() ? 1 : 0;
    return drawCookie(cellsMarked(rows, letter), seat);
  });
  const viewBox = `-10 -10 ${CELL_SIZE * rows[0].length + 20} ${CELL_SIZE * rows.length + 20}`;
  return svg("svg", { viewBox, "aria-hidden": "true" }, ...cookies);
}

const COVER = [
  "aaa.BBBB..cc..",
  "a.aaaB.DD.ccc.",
  "aEE.aB..DDDc.F",
  "aaEEE.gg...ccF",
  ".a..ggg.HH.FFF",
  "..III.g..H.j..",
  "kk.IIggHHH.jjj",
  ".kkk...H.H...j",
];

export const coverPicture = () => drawCookies(COVER);

/** @param {number[]} sizes @param {boolean} isDealt */
function cuttersRule(sizes, isDealt) {
  const cutters = `${sizes.length > 1 ? "cutters" : "a cutter"} of ${new Intl.ListFormat("en-GB").format(sizes.map(String))} cells`;
  if (isDealt) return `You are each dealt ${cutters}.`;
  return `Design ${cutters}, in secret. If you both offer the same one, it clashes and you try again.`;
}

/** @type {(options: RuleOptions, isDealt: boolean) => [SVGElement, string][]} */
export const illustratedRules = ({ sizes = STANDARD_SIZES }, isDealt) => [
  [
    drawCookies(["aaaaaaa..", "a.a.a.a..", ".........", "bbbb..cc.", "b..b...cc", "b..b....c"]),
    cuttersRule(sizes, isDealt),
  ],
  [
    drawCookies(["cc..BBBB.", ".cc.B....", "..c....d.", ".A....dd.", ".A...dd..", ".AAA....."]),
    "Take turns to cut a cookie, and score its size. Cutters turn but never flip. The first cut uses the smallest cutter.",
  ],
  [
    drawCookies(["aabbccBBB", ".aabbccAB", "..a.b.cAB", "dd.ee..A.", "CddDee.AA", "C.dDDe..."]),
    "Leave gaps that only your cutters fit. When neither player can cut, the most dough wins.",
  ],
];
