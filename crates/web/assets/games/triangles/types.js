/** @import { Vector } from "../../js/geometry.js" */
/** @import { Seat } from "../../js/types.js" */

/** @typedef {[number, number]} Ends The indexes of a line's points. */

/**
 * @typedef {object} Board
 * @property {Vector[]} points
 * @property {"count" | "area"} scoring
 * @property {number} clearance
 * @property {boolean} extra_move
 * @property {Ends[]} lines In the order in which they were drawn.
 * @property {{seat: Seat, corners: number[]}[]} triangles In the order in which they were captured.
 * @property {Ends[]} legal
 */

export {};
