/** @import { Vector } from "../../js/geometry.js" */
import { CELL } from "./outline.js";

/** The cells across a zoomed view. The longest cutter fits, and a cell is large enough for a thumb to aim at. */
const ZOOMED_SIDE = 20;
/** The view follows the aim when it comes this near an edge, in cells. */
const EDGE = 4;

/**
 * Zooms a picture of the dough.
 * @param {SVGSVGElement} picture
 * @param {number} side
 */
export function createLens(picture, side) {
  const whole = picture.getAttribute("viewBox") ?? "";
  /** The top left of the zoomed view, in cells. @type {number[] | undefined} */
  let corner;

  /** @param {number[] | undefined} wanted */
  function moveTo(wanted) {
    corner = wanted?.map((start) => Math.min(Math.max(start, -0.5), side + 0.5 - ZOOMED_SIDE));
    picture.setAttribute(
      "viewBox",
      corner ? [...corner, ZOOMED_SIDE, ZOOMED_SIDE].map((cells) => cells * CELL).join(" ") : whole,
    );
  }

  return {
    isUseful: side > ZOOMED_SIDE + 4,
    isZoomed: () => Boolean(corner),
    /** Keeps `aim` where it is on the screen, and so under the finger. @param {Vector} aim */
    zoomIn: (aim) => moveTo(aim.map((cells) => cells - (cells / side) * ZOOMED_SIDE)),
    zoomOut: () => moveTo(undefined),
    /** Pans by at most `reach` cells. @param {Vector} aim @param {number} reach */
    follow(aim, reach) {
      const pan = (/** @type {number} */ start, /** @type {number} */ axis) => {
        const wanted = Math.min(Math.max(start, aim[axis] + EDGE - ZOOMED_SIDE), aim[axis] - EDGE);
        return start + Math.min(Math.max(wanted - start, -reach), reach);
      };
      moveTo(corner?.map(pan));
    },
  };
}
