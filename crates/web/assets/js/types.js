/** @typedef {0 | 1} Seat */

/** @typedef {Record<string, string | number>} Options The rule options of a new game. */

/**
 * All that one seat may know of a game, as the server sends it.
 * @template [Board=any]
 * @typedef {object} Scene
 * @property {string} id
 * @property {string} game
 * @property {number} step The step that the next move answers.
 * @property {Seat} seat Whose view this is.
 * @property {[string, string]} players "human" or a level, by seat.
 * @property {[string, string]} names
 * @property {Seat[]} awaited
 * @property {[number, number]} score
 * @property {{winner: Seat | null, forfeit: {seat: Seat, reason: string} | null} | null} result
 * @property {Board} board
 */

/**
 * What the page lends to a game's board.
 * @typedef {object} Table
 * @property {HTMLElement} stage Holds the board itself.
 * @property {HTMLElement} controls Holds its buttons.
 * @property {HTMLElement[]} kits Room beside each seat's score.
 * @property {(move: string) => void} play Sends a move; if it is refused, the table says why.
 * @property {(text: string) => void} say
 */

/**
 * @typedef {object} Choice
 * @property {string} name
 * @property {string} label
 * @property {[value: string | number, label: string][]} values
 * @property {string | number} initial
 */

/**
 * @template [Board=any]
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {string} tagline
 * @property {string[]} rules
 * @property {Choice[]} choices
 * @property {() => SVGElement} cover
 * @property {(board: Board) => Options} optionsOf The options that start another game like this one.
 * @property {(table: Table) => (scene: Scene<Board>) => void} mount Returns the function that shows a scene.
 */

export {};
