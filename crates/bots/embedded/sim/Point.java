package cc2.sim;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** A cell's row and column. */
public class Point implements Comparable<Point> {
  public final int i, j;

  public Point(int row, int column) {
    if (row < 0 || column < 0) {
      throw new IllegalArgumentException("There is no cell " + row + "," + column);
    }
    i = row;
    j = column;
  }

  /** Whether the cells are all different, and are connected. */
  public static boolean shape(Point[] cells) {
    if (cells == null || cells.length == 0 || Arrays.asList(cells).contains(null)) {
      return false;
    }
    return cells[0].removeConnected(new HashSet<>(Arrays.asList(cells))) == cells.length;
  }

  private int removeConnected(Set<Point> cells) {
    return cells.remove(this) ? 1 + Stream.of(neighbors()).mapToInt(cell -> cell.removeConnected(cells)).sum() : 0;
  }

  /** To the right, to the left, below and above, without any that would be negative. */
  public Point[] neighbors() {
    int[][] places = {{i, j + 1}, {i, j - 1}, {i + 1, j}, {i - 1, j}};
    return Stream.of(places)
        .filter(place -> place[0] >= 0 && place[1] >= 0)
        .map(place -> new Point(place[0], place[1]))
        .toArray(Point[] ::new);
  }

  public boolean equals(Point other) {
    return compareTo(other) == 0;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Point && equals((Point) other);
  }

  @Override
  public int hashCode() {
    return 67 * i + j;
  }

  @Override
  public int compareTo(Point other) {
    return i == other.i ? j - other.j : i - other.i;
  }

  @Override
  public String toString() {
    return String.format("(%d, %d)", i, j);
  }
}
