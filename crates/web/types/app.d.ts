// The server's requests and replies.

export type Seat = 0 | 1;

export type BySeat<T> = [T, T];

export type GameKind = "cookies" | "triangles";

export type RuleOptions = {
  side?: number;
  /** Null asks for the standard sizes. */
  sizes?: number[] | null;
  points?: number;
  board?: [number, number][];
  scoring?: "count" | "area";
  clearance?: number;
  extra_move?: boolean;
};

export type NewGame = {
  game: GameKind;
  /** Without players, it is the ladder's next game. */
  players?: BySeat<string>;
  options?: RuleOptions;
  /** A position to play on from. */
  from?: { id: string; step?: number };
};

export type Forfeit = { seat: Seat; reason: string };

export type GameResult = { winner: Seat | null; forfeit: Forfeit | null };

export type GameSummary = {
  id: string;
  game: GameKind;
  /** "human", "friend", "outside", a level or "bot:NAME". */
  players: BySeat<string>;
  names: BySeat<string> | null;
  rated: boolean;
  score: BySeat<number>;
  result: GameResult | null;
};

export type ListedGame = GameSummary & { started_at: number };

export type GameList = { games: ListedGame[]; next: number | null };

/** All that one seat may know of a game. */
export type GameState<Board> = GameSummary & {
  revision: number;
  step: number;
  seat: Seat;
  invite: string | null;
  awaited: Seat[];
  can: { undo: boolean; redo: boolean; hint: boolean; finish: boolean };
  board: Board;
};

export type Ladder = {
  rating: number;
  opponent: string;
  history: number[];
  /** The rating from which each level plays. */
  rungs: [number, string][];
  unfinished: string | null;
};

export type Catalog = {
  games: GameKind[];
  levels: string[];
  bots: { name: string; games: GameKind[] }[];
  ladders: Record<GameKind, Ladder>;
  shared_origin: string | null;
};

/** Seat 0's final lead, and whether it is proved. */
export type Outlook = { margin: number; exact: boolean };

export type Analysis = { seat: Seat; outlook: Outlook; moves: { move: string; outlook: Outlook }[] };

export type Obstacle = { line: [number, number] } | { point: number };

export type Refusal = { reason: string; obstacle: Obstacle | null };

/** A row and a column. */
export type Cell = [number, number];

/** The draft of one size of cutter. */
export type DraftRound = {
  size: number;
  clashes: Cell[][];
  /** Null until the round is settled. */
  cutters: BySeat<Cell[]> | null;
  /** Whether the cutters were drawn at random from the clashes. */
  drawn: boolean;
};

/** A cutter turned one way. */
export type Rotation = {
  cells: Cell[];
  /** Rows of "0" and "1": where its top left corner may go. */
  fits: string[];
};

export type CookiesBoard = {
  side: number;
  rounds: DraftRound[];
  suggestions: Cell[][];
  cuts: { seat: Seat; cells: Cell[] }[];
  /** Rows of "0" and "1": the dough that each seat can still cut. */
  usable: BySeat<string[]>;
  /** For each of the seat's cutters, the rotations that it may cut with now. */
  legal: Rotation[][];
};

export type TrianglesBoard = {
  points: [number, number][];
  scoring: "count" | "area";
  clearance: number;
  extra_move: boolean;
  /** Pairs of point indexes, in the order in which they were drawn. */
  lines: [number, number][];
  /** In the order in which they were captured. */
  triangles: { seat: Seat; corners: [number, number, number] }[];
  legal: [number, number][];
};
