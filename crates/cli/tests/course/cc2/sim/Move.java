package cc2.sim;

public class Move {
  public final int shape, rotation;
  public final Point point;

  public Move(int cutter, int turn, Point corner) {
    shape = cutter;
    rotation = turn;
    point = corner;
  }
}
