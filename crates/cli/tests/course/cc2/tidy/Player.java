package cc2.tidy;

import cc2.sim.*;

/** Offers a bar with a bump that moves on after each offer, and makes the first cut that fits. */
public class Player implements cc2.sim.Player {
  private static int offers;

  public Shape cutter(int length, Shape[] yours, Shape[] theirs) {
    Point[] cells = new Point[length];
    for (int n = 1; n < length; n++) cells[n] = new Point(1, n - 1);
    cells[0] = new Point(offers % 2 * 2, offers / 2 % (length / 2));
    offers++;
    int top = Math.min(cells[0].i, 1);
    for (int n = 0; n < length; n++) cells[n] = new Point(cells[n].i - top, cells[n].j);
    return new Shape(cells);
  }

  public Move cut(Dough dough, Shape[] yours, Shape[] theirs) {
    int side = dough.gone.length;
    for (int shape = yours.length - 1; shape >= 0; shape--) {
      Shape[] turns = yours[shape].rotations();
      for (int place = 0; place < side * side * 4; place++) {
        int row = place / 4 / side, column = place / 4 % side;
        boolean fits = true;
        for (Point p : turns[place % 4]) {
          fits &= p.i + row < side && p.j + column < side && !dough.gone[p.i + row][p.j + column];
        }
        if (fits)
          return new Move(shape, place % 4, new Point(row, column));
      }
    }
    return null;
  }
}
