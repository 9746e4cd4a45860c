package cc2.sim;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A cutter in one rotation, shifted to 0,0. It equals its other rotations. */
public class Shape implements Iterable<Point> {
  private final List<Point> cells;
  private Shape[] rotations;

  public Shape(Point[] points) {
    if (!Point.shape(points)) {
      throw new IllegalArgumentException("A shape's cells are all different, and are connected");
    }
    int top = Stream.of(points).mapToInt(cell -> cell.i).min().getAsInt();
    int left = Stream.of(points).mapToInt(cell -> cell.j).min().getAsInt();
    cells = Stream.of(points).map(cell -> new Point(cell.i - top, cell.j - left)).sorted().collect(Collectors.toList());
  }

  public int size() {
    return cells.size();
  }

  @Override
  public Iterator<Point> iterator() {
    return cells.iterator();
  }

  /** Clockwise from this one, without repeats. */
  public Shape[] rotations() {
    if (rotations == null) {
      List<Shape> found = new ArrayList<>(List.of(this));
      for (Shape next = rotated(); !next.cells.equals(cells); next = next.rotated()) {
        found.add(next);
      }
      rotations = found.toArray(new Shape[0]);
    }
    return rotations.clone();
  }

  private Shape rotated() {
    return new Shape(cells.stream().map(cell -> new Point(cell.j, size() - cell.i)).toArray(Point[] ::new));
  }

  public boolean equals(Shape other) {
    return size() == other.size() && Stream.of(rotations()).anyMatch(rotation -> rotation.cells.equals(other.cells));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Shape && equals((Shape) other);
  }

  @Override
  public int hashCode() {
    return Stream.of(rotations()).mapToInt(rotation -> rotation.cells.hashCode()).sum();
  }

  public String toString(Point corner, boolean hasBrackets) {
    StringJoiner text = new StringJoiner(", ");
    for (Point cell : cells) {
      text.add(String.format(hasBrackets ? "(%d, %d)" : "%d, %d", cell.i + corner.i, cell.j + corner.j));
    }
    return text.toString();
  }

  @Override
  public String toString() {
    return toString(new Point(0, 0), true);
  }
}
