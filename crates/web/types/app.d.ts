// The server's requests and replies. Each type has the name and the fields of a Rust type, which documents it.

export type Seat = 0 | 1;

export type BySeat<T> = [T, T];

export type Score = number;

export type ForfeitKind = "resignation" | "out_of_time" | "illegal_move" | "crash" | "out_of_memory" | "not_ready";

export type GameKind = "cookies" | "triangles";

export type RuleOptions = {
  side?: number;
  sizes?: number[];
  points?: number;
  board?: [number, number][];
  scoring?: string;
  clearance?: number;
  extra_move?: boolean;
};

export type Role = string;

export type NewGame = { game: GameKind; players?: BySeat<Role>; options?: RuleOptions; from?: StartingPosition };

export type StartingPosition = { id: string; step?: number };

export type ActionRequest = { seat: Seat; revision: number; move?: string };

export type Refusal = { reason: string; obstacle: Obstacle | null };

export type Obstacle = { line: [number, number] } | { point: number };

export type GameSummary = {
  id: string;
  game: GameKind;
  players: BySeat<Role>;
  names: BySeat<string> | null;
  rated: boolean;
  score: BySeat<Score>;
  result: GameResult | null;
};

export type GameResult = { winner: Seat | null; forfeit: Forfeit | null };

export type Forfeit = { seat: Seat; reason: string; kind: ForfeitKind | null };

export type GameState<Board = AnyBoard> = GameSummary & {
  revision: number;
  step: number;
  seat: Seat;
  invite: string | null;
  awaited: Seat[];
  can: AllowedActions;
  board: Board;
};

export type AllowedActions = { undo: boolean; redo: boolean; hint: boolean; finish: boolean };

export type GameList = { games: ListedGame[]; next: number | null };

export type ListedGame = GameSummary & { started_at: number };

export type Catalog = {
  games: GameKind[];
  levels: string[];
  bots: OwnBot[];
  ladders: { [key in GameKind]?: Ladder };
  shared_origin: string | null;
};

export type OwnBot = { name: string; games: GameKind[] };

export type Ladder = {
  rating: number;
  opponent: Role;
  history: number[];
  rungs: [number, string][];
  unfinished: string | null;
};

export type AnalysisRequest = { step?: number; seat?: Seat; moves?: number; ms?: number };

export type Analysis = { seat: Seat; outlook: Outlook; moves: AnalysedMove[] };

export type AnalysedMove = { move: string; outlook: Outlook };

export type Outlook = { margin: number; exact: boolean };

export type AnyBoard = CookiesBoard | TrianglesBoard;

export type CookiesBoard = {
  side: number;
  rounds: DraftRound[];
  suggestions: Cell[][];
  cuts: PlayedCut[];
  usable: BySeat<CellSet>;
  legal: Rotation[][];
};

export type Cell = [number, number];

export type CellSet = string[];

export type DraftRound = { size: number; clashes: Cell[][]; cutters: BySeat<Cell[]> | null; drawn: boolean };

export type PlayedCut = { seat: Seat; cells: Cell[] };

export type Rotation = { cells: Cell[]; fits: CellSet };

export type TrianglesBoard = {
  points: [number, number][];
  scoring: "count" | "area";
  clearance: number;
  extra_move: boolean;
  lines: [number, number][];
  triangles: CapturedTriangle[];
  legal: [number, number][];
};

export type CapturedTriangle = { seat: Seat; corners: [number, number, number] };
