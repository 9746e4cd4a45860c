import java.math.BigInteger;
import java.util.*;
import java.util.stream.*;

/**
 * A Lionshare bot that plays both games, in Java 17. Make it stronger in offer, cut and line.
 * A line that starts with "move" is its answer. Whatever else it prints goes to its log, so print freely.
 */
public class Bot {
  /** A cell's row and column, or a point's x and y. */
  record Pair(long a, long b) {
    Pair plus(long da, long db) {
      return new Pair(a + da, b + db);
    }
  }

  static Random random;

  static List<Pair> parse(String text) {
    var pairs = Stream.of(text.split(";")).map(pair -> pair.split(","));
    return pairs.map(p -> new Pair(Long.parseLong(p[0]), Long.parseLong(p[1]))).toList();
  }

  static String spell(Collection<Pair> cells) {
    return cells.stream().map(c -> c.a + "," + c.b).collect(Collectors.joining(";"));
  }

  // Cookies

  static int side;
  static Set<Pair> gone = new HashSet<>();
  static List<List<Pair>> cutters = new ArrayList<>(), clashed = new ArrayList<>();

  /** A cutter turned four ways, each shifted to 0,0 and sorted. */
  static List<List<Pair>> rotations(List<Pair> cells) {
    var turns = new ArrayList<List<Pair>>();
    for (int turn = 0; turn < 4; turn++) {
      long top = cells.stream().mapToLong(Pair::a).min().orElse(0);
      long left = cells.stream().mapToLong(Pair::b).min().orElse(0);
      var shifted = cells.stream().map(c -> c.plus(-top, -left));
      turns.add(shifted.sorted(Comparator.comparing(Pair::a).thenComparing(Pair::b)).toList());
      cells = cells.stream().map(c -> new Pair(c.b, -c.a)).toList();
    }
    return turns;
  }

  /** Grows a random cutter that hasn't clashed. */
  static String offer(int size) {
    var cells = new ArrayList<>(List.of(new Pair(0, 0)));
    while (cells.size() < size) {
      Pair from = cells.get(random.nextInt(cells.size()));
      int step = random.nextBoolean() ? 1 : -1;
      Pair next = random.nextBoolean() ? from.plus(step, 0) : from.plus(0, step);
      if (!cells.contains(next))
        cells.add(next);
    }
    var cutter = rotations(cells).get(0);
    return clashed.contains(cutter) ? offer(size) : spell(cutter);
  }

  /** The largest cutter that fits, at the first place where it does. */
  static String cut() {
    // The game's first cut must use the smallest cutter.
    cutters.sort(Comparator.comparing(cutter -> gone.isEmpty() ? cutter.size() : -cutter.size()));
    for (var cutter : cutters) {
      var shapes = rotations(cutter);
      for (int place = 0; place < side * side; place++) {
        int row = place / side, column = place % side;
        for (var shape : shapes) {
          var cells = shape.stream().map(c -> c.plus(row, column)).toList();
          if (cells.stream().allMatch(c -> c.a < side && c.b < side && !gone.contains(c)))
            return spell(cells);
        }
      }
    }
    throw new AssertionError("the referee asks only when there is a cut");
  }

  // Triangles

  static List<Pair> points;
  static List<List<Pair>> legal = new ArrayList<>();
  static Set<Set<Pair>> drawn = new HashSet<>();

  /** Twice the triangle's area. Its sign tells on which side of p-q the point r lies. */
  static long area(Pair p, Pair q, Pair r) {
    return (q.a - p.a) * (r.b - p.b) - (q.b - p.b) * (r.a - p.a);
  }

  static int sideOf(Pair p, Pair q, Pair r) {
    return Long.signum(area(p, q, r));
  }

  static long dot(Pair origin, Pair p, Pair q) {
    return (p.a - origin.a) * (q.a - origin.a) + (p.b - origin.b) * (q.b - origin.b);
  }

  /** Whether r is on the line p-q, or too near it. */
  static boolean blocks(Pair r, Pair p, Pair q, long clearance) {
    var limit = BigInteger.valueOf(clearance).pow(2);
    if (dot(p, q, r) <= 0 || dot(q, p, r) <= 0) {
      return Math.min(dot(r, p, p), dot(r, q, q)) < limit.doubleValue();
    }
    var squared = BigInteger.valueOf(area(p, q, r)).pow(2);
    return area(p, q, r) == 0 || squared.compareTo(limit.multiply(BigInteger.valueOf(dot(p, q, q)))) < 0;
  }

  static void listLines(long clearance) {
    for (Pair p : points) {
      for (Pair q : points.subList(0, points.indexOf(p))) {
        if (points.stream().noneMatch(r -> r != p && r != q && blocks(r, p, q, clearance)))
          legal.add(List.of(p, q));
      }
    }
  }

  static void draw(Pair p, Pair q) {
    drawn.add(Set.of(p, q));
    legal.removeIf(line -> line.contains(p) && line.contains(q) || crosses(p, q, line.get(0), line.get(1)));
  }

  static boolean crosses(Pair p, Pair q, Pair r, Pair s) {
    return sideOf(p, q, r) * sideOf(p, q, s) < 0 && sideOf(r, s, p) * sideOf(r, s, q) < 0;
  }

  static long captures(Pair p, Pair q) {
    return points.stream()
        .filter(r -> r != p && r != q && drawn.contains(Set.of(p, r)) && drawn.contains(Set.of(q, r)))
        .filter(r -> points.stream().allMatch(s -> Math.abs(sideOf(p, q, s) + sideOf(q, r, s) + sideOf(r, p, s)) < 3))
        .count();
  }

  /** The line that captures most, or else any. */
  static String line() {
    Collections.shuffle(legal, random);
    var best = Collections.max(legal, Comparator.comparing(line -> captures(line.get(0), line.get(1))));
    return points.indexOf(best.get(0)) + "-" + points.indexOf(best.get(1));
  }

  // The protocol

  static void answer(String text) {
    System.out.println(text);
    System.out.flush();
  }

  public static void main(String[] arguments) throws java.io.IOException {
    var saved = new java.io.File(arguments.length > 0 ? arguments[0] : ""); // a file from `lionshare ask --save`
    var source = saved.isFile() ? new java.io.FileInputStream(saved) : System.in;
    var values = new HashMap<String, String>();
    for (var input = new Scanner(source); input.hasNextLine();) {
      String[] words = input.nextLine().trim().split(" +");
      for (String word : words) {
        if (word.contains("="))
          values.put(word.split("=", 2)[0], word.split("=", 2)[1]);
      }
      switch (words[0]) {
        case "lionshare" -> answer("ready");
        case "game" -> {
          random = new Random(Long.parseLong(values.get("seed")));
          if (words[1].equals("cookies")) {
            side = Integer.parseInt(values.get("side"));
          } else {
            points = parse(values.get("points"));
            listLines(Long.parseLong(values.get("clearance")));
          }
        }
        case "pick" -> answer("move " + offer(Integer.parseInt(values.get("size"))));
        case "clash" -> clashed.addAll(rotations(parse(words[1])));
        case "cutter" -> {
          if (words[1].equals(values.get("seat")))
            cutters.add(parse(words[2]));
        }
        case "go" -> answer("move " + (points == null ? cut() : line()));
        case "played" -> {
          String[] ends = words[2].split("-");
          if (points == null)
            gone.addAll(parse(words[2]));
          else
            draw(points.get(Integer.parseInt(ends[0])), points.get(Integer.parseInt(ends[1])));
        }
        case "end" -> System.exit(0);
        default -> {
        }
      }
    }
  }
}
