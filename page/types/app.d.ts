// Generated from crates/app by `UPDATE_TYPES=1 cargo test -p lionshare-app --test page_types`.

/**
 * An action for one revision of a game. If it is sent twice, the second is refused as stale.
 */
export type ActionRequest = { seat: Seat, revision: number,
/**
 * The move, for the action that makes one.
 */
move?: string, };

export type AllowedActions = { undo: boolean, redo: boolean, hint: boolean, finish: boolean,
/**
 * Have the engine's opinion, play on from a position, or share one.
 */
study: boolean,
/**
 * Challenge a friend to beat its margin.
 */
challenge: boolean,
/**
 * Send a correspondent a link that has something new for them.
 */
send: boolean, };

export type AnalysedMove = { move: string, outlook: Outlook, };

/**
 * The engine's opinion of a position.
 */
export type Analysis = {
/**
 * Whose moves are listed.
 */
seat: Seat, outlook: Outlook,
/**
 * From the best.
 */
moves: Array<AnalysedMove>, };

export type AnalysisRequest = {
/**
 * The position, as a number of moves. Without it, the last.
 */
step?: number,
/**
 * Whose moves to list. Without it, the mover's.
 */
seat?: Seat,
/**
 * How many moves to list. Without it, 3.
 */
moves?: number,
/**
 * How long to search. Without it, 500.
 */
ms?: number, };

export type AnyBoard = CookiesBoard | TrianglesBoard;

export type Attempt = {
/**
 * Without it, the person gives up and is shown the best move.
 */
move?: string,
/**
 * The person's date, in days since 1970.
 */
today: number, };

/**
 * A backup without its games' lines, for a caller that asks for those a few at a time.
 */
export type BackupOutline = { start: string, ids: Array<string>, end: string, };

/**
 * A value for each seat. JSON writes it as a list of two.
 */
export type BySeat<T> = [T, T];

export type CapturedTriangle = { seat: Seat, corners: [number, number, number], };

export type Catalog = { games: Array<GameKind>,
/**
 * From the weakest.
 */
levels: Array<string>, bots: Array<ListedBot>, ladders: { [key in GameKind]?: Ladder },
/**
 * Where other devices reach the app, if they can.
 */
shared_origin: string | null, };

/**
 * A row and a column.
 */
export type Cell = [number, number];

/**
 * A string of 0 and 1 for each row, since a row's 64 bits don't fit in a JavaScript number.
 */
export type CellSet = Array<string>;

/**
 * What someone else scored from the same start, in the same seat and against the same level.
 */
export type Challenge = {
/**
 * It may be empty.
 */
name: string, margin: Score, };

export type Choice = "play" | "play_as_sender" | "catch_up" | "review";

export type CookiesBoard = { side: number,
/**
 * One for each size, in the order of the draft.
 */
rounds: Array<DraftRound>,
/**
 * Some cutters that may be offered now.
 */
suggestions: Array<Array<Cell>>, cuts: Array<PlayedCut>,
/**
 * The dough that each seat can still cut.
 */
usable: BySeat<CellSet>,
/**
 * For each of the seat's cutters, the rotations that it may cut with now.
 */
legal: Array<Array<Rotation>>, };

export type DraftRound = { size: number, clashes: Array<Array<Cell>>,
/**
 * Null until they are settled.
 */
cutters: BySeat<Array<Cell>> | null,
/**
 * Whether they came from the draw after five clashes.
 */
drawn: boolean, };

export type ErrorReply = { error: string, };

/**
 * A position in which the person is to move.
 */
export type Exercise = { state: GameState<AnyBoard>,
/**
 * A puzzle's, from 1 to 4.
 */
grade: number | null, };

/**
 * A loss by a fault or by resignation.
 */
export type Forfeit = {
/**
 * The loser.
 */
seat: Seat,
/**
 * What happened, in words.
 */
reason: string,
/**
 * It is absent if the program that wrote the record didn't say.
 */
kind?: ForfeitKind, };

/**
 * What kind of fault a [`Forfeit`] was for. JSON writes it in snake case, as in `out_of_time`.
 */
export type ForfeitKind = "resignation" | "out_of_time" | "illegal_move" | "crash" | "out_of_memory" | "not_ready";

/**
 * One of the games.
 */
export type GameKind = "cookies" | "triangles";

/**
 * A page of games, from the newest.
 */
export type GameList = { games: Array<ListedGame>,
/**
 * The `before` that gives the next page, if there is one.
 */
next: number | null, };

export type GameResult = {
/**
 * Null for a draw.
 */
winner: Seat | null, forfeit: Forfeit | null, };

/**
 * All that one seat may know of a game.
 */
export type GameState<Board = AnyBoard> = {
/**
 * It grows with each change that both seats can see.
 */
revision: number,
/**
 * The number of moves in the record.
 */
step: number,
/**
 * Whose view this is.
 */
seat: Seat,
/**
 * The secret for a friend's link, which only the owner is told.
 */
invite: string | null,
/**
 * The seats that may move, as far as this one knows.
 */
awaited: Array<Seat>,
/**
 * What remains on each bot's clock.
 */
time_left_ms?: BySeat<number | null>, can: AllowedActions,
/**
 * Whether the seat has asked for its remaining moves to be made for it.
 */
finishing: boolean,
/**
 * Whether the board was the person's own, and not a random one.
 */
own_board: boolean,
/**
 * Whether the cutters were dealt, in place of a draft.
 */
dealt: boolean,
/**
 * Whether the referee made the last move, as part of an opening.
 */
in_opening: boolean,
/**
 * Whether either of two friends has started a rematch.
 */
has_rematch: boolean,
/**
 * Whether it is itself a rematch, for which both already have the link.
 */
is_rematch: boolean, board: Board, id: string, game: GameKind, players: BySeat<Role>,
/**
 * The players' names in the record.
 */
names: BySeat<string> | null, rated: boolean,
/**
 * The challenge that it answers.
 */
challenge?: Challenge, score: BySeat<Score>,
/**
 * Null until the game is over.
 */
result: GameResult | null, };

/**
 * What every listing of a game has.
 */
export type GameSummary = { id: string, game: GameKind, players: BySeat<Role>,
/**
 * The players' names in the record.
 */
names: BySeat<string> | null, rated: boolean,
/**
 * The challenge that it answers.
 */
challenge?: Challenge, score: BySeat<Score>,
/**
 * Null until the game is over.
 */
result: GameResult | null, };

/**
 * What became of a file's games.
 */
export type Imported = {
/**
 * Each one's id, in the file's order.
 */
ids: Array<string>, added: number,
/**
 * How many were here, and had been played further in the file or were here only as a copy.
 */
updated: number, };

/**
 * A played move beside the best one.
 */
export type Judgement = { seat: Seat, played: AnalysedMove,
/**
 * It is the played move, unless another is better.
 */
best: AnalysedMove,
/**
 * The points that it gave up. It is 0 unless the move is a mistake.
 */
loss: number,
/**
 * Whether the loss is proved.
 */
exact: boolean, };

/**
 * A person's rating in one game.
 */
export type Ladder = { rating: number,
/**
 * The level that the next rated game is against.
 */
opponent: Role,
/**
 * The rating at the start, and after each game.
 */
history: Array<number>,
/**
 * The rating from which each level plays.
 */
rungs: Array<[number, string]>,
/**
 * The id of the last finished game.
 */
latest: string | null,
/**
 * The id of the rated game in progress. If backups have brought several, it is the oldest.
 */
unfinished: string | null, };

export type LinkPurpose = "review" | "challenge" | "turn";

export type LinkRequest = { purpose: LinkPurpose,
/**
 * The position at which a review opens, as a number of moves. Without it, the last.
 */
step?: number,
/**
 * The sender's name, for a game in which they have none.
 */
name?: string, };

/**
 * A player that the user named with `--bot`.
 */
export type ListedBot = { name: string, games: Array<GameKind>, };

export type ListedGame = {
/**
 * In seconds since 1970.
 */
started_at: number, id: string, game: GameKind, players: BySeat<Role>,
/**
 * The players' names in the record.
 */
names: BySeat<string> | null, rated: boolean,
/**
 * The challenge that it answers.
 */
challenge?: Challenge, score: BySeat<Score>,
/**
 * Null until the game is over.
 */
result: GameResult | null, };

export type NewGame = { game: GameKind,
/**
 * Without them, it is the ladder's next game.
 */
players?: BySeat<Role>, options?: RuleOptions,
/**
 * Whether cutters are dealt, in place of a draft. A rated game has a draft.
 */
deal?: boolean,
/**
 * A position to play on from, whose rules replace the options.
 */
from?: StartingPosition,
/**
 * The owner's name, in a game with a friend.
 */
name?: string, };

export type Obstacle = { "line": [number, number] } | { "point": number };

export type OpenLink = { link: string,
/**
 * The person's answer, once the link has asked for one.
 */
choice?: Choice,
/**
 * Their name, for a correspondent to see.
 */
name?: string, };

export type OpenedLink = { "kind": "review", id: string, step: number, } | { "kind": "game", id: string, } | { "kind": "challenge", state: GameState<AnyBoard>, answered: Score | null, } | { "kind": "invitation", state: GameState<AnyBoard>, is_under_way: boolean, } | { "kind": "ahead", id: string, } | { "kind": "refused", id: string, reason: string, };

/**
 * How the game is expected to end.
 */
export type Outlook = {
/**
 * Seat 0's final lead.
 */
margin: number,
/**
 * Whether that is proved, and not an estimate.
 */
exact: boolean, };

export type PlayedCut = { seat: Seat, cells: Array<Cell>, };

/**
 * What the person can go on with.
 */
export type Progress = {
/**
 * The newest unfinished game that the person plays in, if it is recent.
 */
unfinished: GameSummary | null,
/**
 * The exercises that were ever solved.
 */
solved: string[],
/**
 * The days in a row, up to today or yesterday, whose puzzles are solved.
 */
streak: number, };

export type Refusal = { reason: string, obstacle: Obstacle | null, };

/**
 * Another try at a played move.
 */
export type Retry = {
/**
 * Without it, the person gives up and is shown the best move.
 */
move?: string, };

/**
 * Who plays a seat: `human`, `friend`, `correspondent`, a level, `bot:NAME` or `outside`. It is never a command.
 */
export type Role = string;

export type Rotation = { cells: Array<Cell>,
/**
 * Where its top left corner may go.
 */
fits: CellSet, };

/**
 * The rule options that a user may give, for either game. What is absent takes its default.
 */
export type RuleOptions = {
/**
 * Cookies: the dough's side.
 */
side?: number,
/**
 * Cookies: the cutters' sizes.
 */
sizes?: Array<number>,
/**
 * Triangles: the standard board's number of points. Without it, each board has 12 to 30.
 */
points?: number,
/**
 * Triangles: the user's own points, in place of a standard board.
 */
board?: Array<[number, number]>,
/**
 * Triangles: what a triangle is worth.
 */
scoring?: string,
/**
 * Triangles: 5 on a standard board and 0 on the user's own, unless given.
 */
clearance?: number,
/**
 * Triangles: whether a capture obliges the player to move again.
 */
extra_move?: boolean, };

/**
 * An exact score or margin. Areas can end in a half, so it counts halves.
 */
export type Score = number;

/**
 * One of a game's two places. Text and JSON write them as 0 and 1.
 */
export type Seat = 0 | 1;

export type StartingPosition = {
/**
 * The game that has it.
 */
id: string,
/**
 * Its number of moves. Without it, all of them.
 */
step?: number,
/**
 * A first move to make there.
 */
move?: string, };

/**
 * A line is the indexes of its two points.
 */
export type TrianglesBoard = {
/**
 * Each is x and y.
 */
points: Array<[number, number]>, scoring: "count" | "area", clearance: number, extra_move: boolean,
/**
 * In the order in which they were drawn.
 */
lines: Array<[number, number]>,
/**
 * The seat that drew each of them.
 */
drawn_by: Array<Seat>,
/**
 * In the order in which they were captured.
 */
triangles: Array<CapturedTriangle>,
/**
 * The lines that the seat may draw now.
 */
legal: Array<[number, number]>, };

/**
 * What a try at an exercise, or a retry of a mistake, leads to.
 */
export type Verdict = {
/**
 * The move that was tried, or else the answer.
 */
move: string,
/**
 * A puzzle takes any move that wins, a lesson any of the best, and a retry a better one.
 */
solved: boolean,
/**
 * How the game ends after the move.
 */
outlook: Outlook,
/**
 * How the move falls short, if it does.
 */
explanation: string | null,
/**
 * The position after the move, and after each move of the best play that follows.
 */
line: Array<GameState<AnyBoard>>, };
