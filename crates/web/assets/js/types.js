/** @typedef {0 | 1} Seat */

/** @typedef {Record<string, unknown>} Options The rule options of a new game. */

/**
 * What every listing of a game has.
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} game
 * @property {[string, string]} players "human", "friend", "outside", a level or "bot:NAME", by seat.
 * @property {[string, string] | null} names
 * @property {boolean} rated
 * @property {[number, number]} score
 * @property {{winner: Seat | null, forfeit: {seat: Seat, reason: string} | null} | null} result
 * @property {Seat} [seat] Whose view this is.
 */

/**
 * All that one seat may know of a game, as the server sends it.
 * @template [Board=any]
 * @typedef {Summary & {
 *   revision: number,
 *   step: number,
 *   seat: Seat,
 *   invite: string | null,
 *   awaited: Seat[],
 *   can: {undo: boolean, redo: boolean, hint: boolean, finish: boolean},
 *   board: Board,
 * }} Scene
 */

/** @typedef {{margin: number, exact: boolean}} Outlook Seat 0's final lead. */

/** @typedef {{seat: Seat, outlook: Outlook, moves: {move: string, outlook: Outlook}[]}} Analysis */

/** @typedef {{move: string, kind: "suggested" | "played"}} Mark A move to point out on the board. */

/**
 * @typedef {object} Ladder
 * @property {number} rating
 * @property {string} opponent
 * @property {number[]} history
 * @property {[number, string][]} rungs
 * @property {string | null} unfinished
 */

/**
 * @typedef {object} Catalog
 * @property {string[]} levels
 * @property {{name: string, games: string[]}[]} bots
 * @property {Record<string, Ladder>} ladders
 * @property {string | null} shared_origin
 */

/**
 * What the page lends to a game's board.
 * @typedef {object} Table
 * @property {HTMLElement} stage Holds the board itself.
 * @property {HTMLElement} controls Holds its buttons.
 * @property {HTMLElement[]} kits Room beside each seat's score.
 * @property {(move: string) => void} play
 * @property {(move: string) => Promise<any>} refuse Says why a move is illegal, and gives what is in its way.
 * @property {(text: string) => void} say
 */

/**
 * @template [Board=any]
 * @typedef {object} BoardView
 * @property {(scene: Scene<Board>) => void} show
 * @property {(marks: Mark[]) => void} mark They last until the next scene.
 */

/**
 * @typedef {object} Choice
 * @property {string} name
 * @property {string} label
 * @property {[value: string, label: string][]} values
 * @property {string} initial
 */

/**
 * @template [Board=any]
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {string} tagline
 * @property {() => SVGElement} cover
 * @property {() => [picture: SVGElement, text: string][]} lessons The rules.
 * @property {(link: URLSearchParams, isRated: boolean) => (Choice | HTMLElement)[]} choices
 * @property {(answers: FormData, link: URLSearchParams) => Options} options
 * @property {(board: Board) => Options} optionsOf The options that start another game like this one.
 * @property {(board: Board) => string} [linkTo] The query of a link that carries this board.
 * @property {{ms: number, moves: number}} study The time for each point of the graph, and the moves to list.
 * @property {(move: string, rank: number) => string} moveName
 * @property {(table: Table) => BoardView<Board>} mount
 */

export {};
