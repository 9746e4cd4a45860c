package cc2.stubborn;

import cc2.sim.*;

/** Offers the straight bar, clash or no clash. */
public class Player extends cc2.tidy.Player {
  public Shape cutter(int length, Shape[] yours, Shape[] theirs) {
    Point[] cells = new Point[length];
    for (int n = 0; n < length; n++) cells[n] = new Point(0, n);
    return new Shape(cells);
  }
}
