/** @import { BoardView, Seat } from "../../js/types.js" */

/** @typedef {[row: number, column: number]} Cell */

/**
 * The draft of one size.
 * @typedef {object} Round
 * @property {number} size
 * @property {Cell[][]} clashes
 * @property {[Cell[], Cell[]] | null} cutters By seat, once they are settled.
 * @property {boolean} drawn Whether they were settled by lot.
 */

/**
 * A cutter turned one way.
 * @typedef {object} Rotation
 * @property {Cell[]} cells
 * @property {string[]} fits A row of "0" and "1" for each row: where its top left corner may go.
 */

/**
 * @typedef {object} Board
 * @property {number} side
 * @property {Round[]} rounds
 * @property {Cell[][]} suggestions
 * @property {{seat: Seat, cells: Cell[]}[]} cuts
 * @property {string[][]} usable For each seat, rows of "0" and "1": the dough that it can still cut.
 * @property {Rotation[][]} legal For each of the seat's cutters, the rotations that it may cut with now.
 */

/**
 * The draft or the cutting, as one seat has it on the screen.
 * @typedef {BoardView<Board> & {stage: HTMLElement, controls: HTMLElement[]}} Phase
 */

export {};
