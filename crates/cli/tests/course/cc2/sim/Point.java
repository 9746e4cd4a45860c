package cc2.sim;

public class Point {
  public final int i, j;

  public Point(int row, int column) {
    i = row;
    j = column;
  }
}
