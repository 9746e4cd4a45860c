/** @import { Vector } from "../../js/geometry.js" */
import { clamp } from "../../js/geometry.js";
import { CELL_SIZE } from "./outline.js";

/** The cells across a zoomed view. The longest cutter fits, and a cell is large enough for a thumb to aim at. */
const ZOOMED_SIDE = 20;
/** A dough smaller than this gains too little from zooming. */
const MIN_ZOOMABLE_SIDE = 25;
/** The view pans when the target comes this near an edge, in cells. */
const PAN_MARGIN = 4;
/** How far the view may go past the dough's edge, in cells. */
const OVERSCROLL = 0.5;

/**
 * Zooms and pans a picture of the dough. All positions are in cells.
 * @param {SVGSVGElement} picture
 * @param {number} side
 */
export function createZoom(picture, side) {
  const fullViewBox = picture.getAttribute("viewBox") ?? "";
  /** The x and y of the view's top left corner. Undefined when zoomed out. @type {number[] | undefined} */
  let corner;

  /** @param {number[]} wantedCorner */
  function moveView(wantedCorner) {
    corner = wantedCorner.map((start) => clamp(start, -OVERSCROLL, side + OVERSCROLL - ZOOMED_SIDE));
    const viewBox = [...corner, ZOOMED_SIDE, ZOOMED_SIDE].map((cells) => cells * CELL_SIZE);
    picture.setAttribute("viewBox", viewBox.join(" "));
  }

  /** Keeps `target` where it is on the screen, and so under the finger. @param {Vector} target */
  function zoomIn(target) {
    moveView(target.map((coordinate) => coordinate - (coordinate / side) * ZOOMED_SIDE));
  }

  function zoomOut() {
    corner = undefined;
    picture.setAttribute("viewBox", fullViewBox);
  }

  /** Pans to keep `target` clear of the view's edges. @param {Vector} target @param {number} maxDistance */
  function panTowards(target, maxDistance) {
    if (!corner) return;
    const panned = corner.map((start, axis) => {
      const wanted = clamp(start, target[axis] + PAN_MARGIN - ZOOMED_SIDE, target[axis] - PAN_MARGIN);
      return start + clamp(wanted - start, -maxDistance, maxDistance);
    });
    moveView(panned);
  }

  return { isAvailable: side >= MIN_ZOOMABLE_SIDE, isZoomed: () => Boolean(corner), zoomIn, zoomOut, panTowards };
}
