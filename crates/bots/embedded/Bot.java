import java.io.*;
import java.math.BigInteger;
import java.util.*;
import java.util.stream.*;

/**
 * A Lionshare bot that plays both games, in Java 17. Its strategy comes first, then the rules, then the protocol.
 * A line that starts with "move" is its answer. Whatever else it prints goes to its log, so print freely.
 */
public class Bot {
  // The strategy

  /**
   * Tries up to 500 legal moves, and keeps the one that leaves the largest lead. The game is Cookies or Triangles.
   * Code for only one of them goes inside `if (game instanceof Cookies cookies)`.
   */
  static int[] choose(Game game) {
    List<int[]> moves = game.legalMoves(game.me);
    Collections.shuffle(moves, random);
    int[] best = null;
    double bestLead = Double.NEGATIVE_INFINITY;
    for (int[] move : moves.subList(0, Math.min(moves.size(), 500))) {
      game.play(game.me, move);
      double lead = game.score[game.me] - game.score[game.opponent];
      game.undo();
      if (lead > bestLead) {
        best = move;
        bestLead = lead;
      }
    }
    return best;
  }

  /** The cutters to offer in turn. There can be five clashes, so it takes five that differ however they are turned. */
  static List<List<Cell>> offers(Cookies game, int size) {
    return List.of(
        twoRows(size, 2, 0), twoRows(size, 2, 1), twoRows(size, 2, -1), twoRows(size, 1, 1), twoRows(size, 1, 0));
  }

  /** A cutter whose second row has `lower` of its cells, from the column `start`. */
  static List<Cell> twoRows(int size, int lower, int start) {
    var cutter = new ArrayList<Cell>();
    for (int column = 0; column < size - lower; column++) cutter.add(new Cell(0, column));
    for (int column = 0; column < lower; column++) cutter.add(new Cell(1, start + column));
    return cutter;
  }

  // The rules

  /** What both games have. The seats are 0 and 1. A move is a cut's cells, or a line's two ends. */
  abstract static class Game {
    final int me, opponent;
    final double[] score = {0, 0};
    double timeLeft; // The seconds on our clock when the referee last asked.

    Game(int me) {
      this.me = me;
      opponent = 1 - me;
    }

    /** The moves that a seat could make if it were its turn. */
    abstract List<int[]> legalMoves(int seat);

    /** The number of those moves. Counting is far quicker than listing. */
    abstract int countMoves(int seat);

    /** Makes one of a seat's legal moves, whoever's turn it is. */
    abstract void play(int seat, int[] move);

    /** Takes back the last move. */
    abstract void undo();

    /** The seat whose turn it is, or -1 at the end. */
    abstract int mover();

    /** Reads a move as the referee writes it. */
    abstract int[] parseMove(String text);

    /** Writes a move as the referee reads it. */
    abstract String spellMove(int[] move);
  }

  record Cell(int row, int column) {}

  /**
   * A cell's number is `row * width + column`. A set of cells, such as the dough, is an integer with those bits.
   * So `a.and(b)` is the cells in both sets, `a.andNot(b)` is those only in the first, and `a.bitCount()` counts them.
   */
  static class Cookies extends Game {
    record Step(int seat, int[] move, BigInteger doughBefore) {}

    final int side, width;
    final int[] sizes;
    BigInteger dough = BigInteger.ZERO;
    /** By seat, in the order of the draft. */
    final List<List<List<Cell>>> cutters = List.of(new ArrayList<>(), new ArrayList<>());
    /** By seat, the cells' numbers for each rotation of each cutter. */
    final List<List<int[]>> shapes = List.of(new ArrayList<>(), new ArrayList<>());
    final Set<List<Cell>> clashed = new HashSet<>();
    final Deque<Step> history = new ArrayDeque<>();

    Cookies(int me, Map<String, String> rules) {
      super(me);
      side = Integer.parseInt(rules.get("side"));
      sizes = parseNumbers(rules.get("sizes"), ",");
      width = side + 1; // A spare column without dough keeps a cut from wrapping round to the next row.
      for (int cell = 0; cell < side * width; cell++) {
        if (cell % width < side)
          dough = dough.setBit(cell);
      }
    }

    int[] numbers(List<Cell> cells) {
      return cells.stream().mapToInt(cell -> cell.row * width + cell.column).toArray();
    }

    void addCutter(int seat, List<Cell> cutter) {
      cutters.get(seat).add(cutter);
      for (var turn : rotations(cutter)) shapes.get(seat).add(numbers(turn));
    }

    /** The cells where a shape's top left corner can go. */
    BigInteger corners(int[] shape) {
      var corners = BigInteger.ZERO.not();
      for (int cell : shape) corners = corners.and(dough.shiftRight(cell));
      return corners;
    }

    /** The dough that a seat's cutters can still cover. */
    BigInteger usable(int seat) {
      var cells = BigInteger.ZERO;
      for (int[] shape : shapes.get(seat)) {
        var corners = corners(shape);
        for (int cell : shape) cells = cells.or(corners.shiftLeft(cell));
      }
      return cells;
    }

    /** The game's first cut must use the smallest cutter. */
    List<int[]> allowedShapes(int seat) {
      if (!history.isEmpty())
        return shapes.get(seat);
      int smallest = IntStream.of(sizes).min().orElseThrow();
      return shapes.get(seat).stream().filter(shape -> shape.length == smallest).toList();
    }

    @Override
    List<int[]> legalMoves(int seat) {
      var moves = new ArrayList<int[]>();
      for (int[] shape : allowedShapes(seat)) {
        var corners = corners(shape);
        for (int corner = 0; corner < corners.bitLength(); corner++) {
          if (corners.testBit(corner))
            moves.add(shifted(shape, corner));
        }
      }
      return moves;
    }

    static int[] shifted(int[] shape, int corner) {
      int[] cells = shape.clone();
      for (int index = 0; index < cells.length; index++) cells[index] += corner;
      return cells;
    }

    @Override
    int countMoves(int seat) {
      return allowedShapes(seat).stream().mapToInt(shape -> corners(shape).bitCount()).sum();
    }

    @Override
    void play(int seat, int[] move) {
      history.addLast(new Step(seat, move, dough));
      for (int cell : move) dough = dough.clearBit(cell);
      score[seat] += move.length;
    }

    @Override
    void undo() {
      Step last = history.removeLast();
      dough = last.doughBefore;
      score[last.seat] -= last.move.length;
    }

    @Override
    int mover() {
      int last = history.isEmpty() ? 1 : history.getLast().seat;
      return IntStream.of(1 - last, last).filter(seat -> countMoves(seat) > 0).findFirst().orElse(-1);
    }

    @Override
    int[] parseMove(String text) {
      return numbers(parseCells(text));
    }

    @Override
    String spellMove(int[] move) {
      return spellCells(IntStream.of(move).mapToObj(cell -> new Cell(cell / width, cell % width)).toList());
    }
  }

  /** A cutter's different rotations, each shifted to 0,0 and sorted. */
  static List<List<Cell>> rotations(List<Cell> cutter) {
    var turns = new LinkedHashSet<List<Cell>>();
    for (int turn = 0; turn < 4; turn++) {
      int top = cutter.stream().mapToInt(Cell::row).min().orElseThrow();
      int left = cutter.stream().mapToInt(Cell::column).min().orElseThrow();
      var shifted = cutter.stream().map(cell -> new Cell(cell.row - top, cell.column - left));
      turns.add(shifted.sorted(Comparator.comparing(Cell::row).thenComparing(Cell::column)).toList());
      cutter = cutter.stream().map(cell -> new Cell(cell.column, -cell.row)).toList();
    }
    return List.copyOf(turns);
  }

  record Point(long x, long y) {}

  /** A line's ends are indexes into `points`. A set of points is a long with those bits. */
  static class Triangles extends Game {
    record Step(int seat, int[] move, double gain, List<int[]> legalBefore) {}

    final Point[] points;
    final boolean scoresArea, extraMove;
    /** left[a][b] is the points on the left of the way from a to b. */
    final long[][] left;
    /** By point, the other ends of its drawn lines. */
    final long[] joined;
    List<int[]> legal = new ArrayList<>();
    final Deque<Step> history = new ArrayDeque<>();

    Triangles(int me, Map<String, String> rules) {
      super(me);
      points = parsePairs(rules.get("points")).map(pair -> new Point(pair[0], pair[1])).toArray(Point[] ::new);
      scoresArea = rules.get("scoring").equals("area");
      extraMove = rules.get("extra_move").equals("true");
      long clearance = Long.parseLong(rules.get("clearance"));
      left = new long[points.length][points.length];
      joined = new long[points.length];
      for (int a = 0; a < points.length; a++) {
        for (int b = 0; b < points.length; b++) {
          boolean isLegal = a < b;
          for (int p = 0; p < points.length; p++) {
            if (area(points[a], points[b], points[p]) > 0)
              left[a][b] |= 1L << p;
            isLegal = isLegal && (p == a || p == b || !blocks(points[p], points[a], points[b], clearance));
          }
          if (isLegal)
            legal.add(new int[] {a, b});
        }
      }
    }

    static boolean has(long set, int point) {
      return (set >> point & 1) == 1;
    }

    /** Whether c and d are on opposite sides of the line a-b. */
    boolean separates(int a, int b, int c, int d) {
      return has(left[a][b], c) && has(left[b][a], d) || has(left[b][a], c) && has(left[a][b], d);
    }

    /** What a legal line would score. */
    double gain(int[] move) {
      return gainOnLeft(move[0], move[1]) + gainOnLeft(move[1], move[0]);
    }

    double gainOnLeft(int a, int b) {
      for (int c = 0; c < points.length; c++) {
        long pointsInside = left[a][b] & left[b][c] & left[c][a];
        if (has(joined[a] & joined[b] & left[a][b], c) && pointsInside == 0)
          return scoresArea ? area(points[a], points[b], points[c]) / 2.0 : 1;
      }
      return 0;
    }

    @Override
    List<int[]> legalMoves(int seat) {
      return new ArrayList<>(legal);
    }

    @Override
    int countMoves(int seat) {
      return legal.size();
    }

    @Override
    void play(int seat, int[] move) {
      int a = move[0], b = move[1];
      history.addLast(new Step(seat, move, gain(move), legal));
      score[seat] += history.getLast().gain;
      joined[a] |= 1L << b;
      joined[b] |= 1L << a;
      legal = new ArrayList<>(legal);
      legal.removeIf(line -> {
        int c = line[0], d = line[1];
        return has(joined[c], d) || separates(a, b, c, d) && separates(c, d, a, b);
      });
    }

    @Override
    void undo() {
      Step last = history.removeLast();
      int a = last.move[0], b = last.move[1];
      score[last.seat] -= last.gain;
      joined[a] &= ~(1L << b);
      joined[b] &= ~(1L << a);
      legal = last.legalBefore;
    }

    @Override
    int mover() {
      if (legal.isEmpty())
        return -1;
      if (history.isEmpty())
        return 0;
      Step last = history.getLast();
      return extraMove && last.gain > 0 ? last.seat : 1 - last.seat;
    }

    @Override
    int[] parseMove(String text) {
      return parseNumbers(text, "-");
    }

    @Override
    String spellMove(int[] move) {
      return move[0] + "-" + move[1];
    }
  }

  /** Twice the triangle's area. It is negative if c is on the right of the way from a to b. */
  static long area(Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  }

  static long dot(Point origin, Point a, Point b) {
    return (a.x - origin.x) * (b.x - origin.x) + (a.y - origin.y) * (b.y - origin.y);
  }

  /** Whether p is on the line a-b, or too near it. The squares can be too large for a long. */
  static boolean blocks(Point p, Point a, Point b, long clearance) {
    var limit = BigInteger.valueOf(clearance).pow(2);
    if (dot(a, b, p) <= 0 || dot(b, a, p) <= 0)
      return Math.min(dot(p, a, a), dot(p, b, b)) < limit.doubleValue();
    var squared = BigInteger.valueOf(area(a, b, p)).pow(2);
    return area(a, b, p) == 0 || squared.compareTo(limit.multiply(BigInteger.valueOf(dot(a, b, b)))) < 0;
  }

  // The protocol

  static final Random random = new Random();

  static int[] parseNumbers(String text, String separator) {
    return Stream.of(text.split(separator)).mapToInt(Integer::parseInt).toArray();
  }

  static Stream<int[]> parsePairs(String text) {
    return Stream.of(text.split(";")).map(pair -> parseNumbers(pair, ","));
  }

  static List<Cell> parseCells(String text) {
    return parsePairs(text).map(pair -> new Cell(pair[0], pair[1])).toList();
  }

  static String spellCells(List<Cell> cells) {
    return cells.stream().map(cell -> cell.row + "," + cell.column).collect(Collectors.joining(";"));
  }

  static List<Cell> nextOffer(Cookies game, int size) {
    for (var cutter : offers(game, size)) {
      var turns = rotations(cutter);
      if (Collections.disjoint(turns, game.clashed))
        return turns.get(0);
    }
    throw new IllegalStateException("every offer of size " + size + " has clashed");
  }

  static void answer(String text) {
    System.out.println(text);
    System.out.flush();
  }

  public static void main(String[] arguments) throws IOException {
    var saved = new File(arguments.length > 0 ? arguments[0] : ""); // A file from `lionshare ask --save`.
    var input = new Scanner(saved.isFile() ? new FileInputStream(saved) : System.in);
    Game game = null;
    while (input.hasNextLine()) {
      String[] words = input.nextLine().trim().split(" +");
      var values = new HashMap<String, String>();
      for (String word : words) {
        if (word.contains("="))
          values.put(word.split("=", 2)[0], word.split("=", 2)[1]);
      }
      switch (words[0]) {
        case "lionshare" -> answer("ready");
        case "game" -> {
          random.setSeed(Long.parseLong(values.get("seed")));
          int seat = Integer.parseInt(values.get("seat"));
          game = words[1].equals("cookies") ? new Cookies(seat, values) : new Triangles(seat, values);
        }
        case "pick" -> {
          game.timeLeft = Double.parseDouble(values.get("time")) / 1000;
          answer("move " + spellCells(nextOffer((Cookies) game, Integer.parseInt(values.get("size")))));
        }
        case "clash" -> ((Cookies) game).clashed.add(rotations(parseCells(words[1])).get(0));
        case "cutter" -> ((Cookies) game).addCutter(Integer.parseInt(words[1]), parseCells(words[2]));
        case "go" -> {
          game.timeLeft = Double.parseDouble(values.get("time")) / 1000;
          answer("move " + game.spellMove(choose(game)));
        }
        case "played" -> game.play(Integer.parseInt(words[1]), game.parseMove(words[2]));
        case "end" -> System.exit(0);
        default -> {
        }
      }
    }
  }
}
