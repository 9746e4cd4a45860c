// The interface between the shared screens and each game's folder under `games/`. This file has only types.

/** @import { GameKind, GameState, Obstacle, RuleOptions } from "../../types/app.js" */
/** @import { RadioGroup } from "./radio-group.js" */

/** @typedef {Partial<Record<string, string>>} Choices The new-game form's values, and those of the link that opened it. */

/**
 * What a game provides to the shared screens.
 * @template [Board=any]
 * @typedef {object} GameModule
 * @property {GameKind} kind
 * @property {string} title
 * @property {string} tagline
 * @property {string} goal How a puzzle's game is won.
 * @property {Lesson} lesson
 * @property {RuleOptions} quickOptions Those of a short game that may be rated.
 * @property {string} ratedBoards A sentence on the boards that may be rated.
 * @property {() => SVGElement} coverPicture
 * @property {(options: RuleOptions, isDealt: boolean) => [picture: SVGElement, text: string][]} illustratedRules
 * @property {(choices: Choices, mode: string) => (RadioGroup | HTMLElement)[]} setupFields
 *   The game's own part of the new-game form.
 * @property {(form: FormData, choices: Choices) => RuleOptions} ruleOptions Reads those fields.
 * @property {(state: GameState<Board>) => RuleOptions} rematchOptions The options that start another game like this one.
 * @property {(board: Board) => string} [shareQuery] The query string of a link that carries this board.
 * @property {(board: Board) => number} maxScore No score on this board is higher, or takes more room.
 * @property {number} listedMoves How many of the best moves a review lists.
 * @property {(move: string, rank: number) => string} moveLabel Names a move in that list.
 * @property {(text: string, board: Board) => boolean} canMark Whether a bot's text names something on this board.
 * @property {() => Promise<{createBoard: (host: BoardHost) => BoardView<Board>}>} loadBoard The first screen needs no board.
 */

/**
 * The words of a lesson. The app has each step's position.
 * @typedef {{steps: {title: string, task: string}[], ending: {title: string, text: string}}} Lesson
 */

/**
 * What a screen provides to a game's board.
 * @typedef {object} BoardHost
 * @property {HTMLElement} boardArea Holds the board itself.
 * @property {HTMLElement} controls Holds the board's buttons. The board hides those that only a player needs.
 * @property {HTMLElement[]} inventories For each seat, a place beside its score for the pieces that it owns.
 * @property {(move: string) => void} playMove
 * @property {(move: string) => Promise<Obstacle | null>} explainRefusal
 *   Tells the player why a move is illegal, and returns what is in its way.
 * @property {(text: string) => void} setStatus
 */

/**
 * A game's board on the screen.
 * @template Board
 * @typedef {object} BoardView
 * @property {(state: GameState<Board>) => void} render
 * @property {(marks: MoveMark[]) => void} showMarks They last until the next `render`.
 */

/** @typedef {{move: string, kind: "suggested" | "played" | "mistake" | "printed" | "illegal" | "sending"}} MoveMark A move to highlight on the board. */

export {};
