package cc2.sim;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

public class Shape implements Iterable<Point> {
  private final List<Point> cells;

  public Shape(Point[] points) {
    cells = List.of(points);
  }

  public Iterator<Point> iterator() {
    return cells.iterator();
  }

  /** Anticlockwise and with repeats, so that the bridge can assume nothing of their order. */
  public Shape[] rotations() {
    Shape[] turns = {this, null, null, null};
    for (int turn = 1; turn < 4; turn++) {
      Point[] last = turns[turn - 1].cells.toArray(new Point[0]);
      int right = Arrays.stream(last).mapToInt(p -> p.j).max().getAsInt();
      turns[turn] = new Shape(Arrays.stream(last).map(p -> new Point(right - p.j, p.i)).toArray(Point[] ::new));
    }
    return turns;
  }
}
