package cc2.sim;

/** Indexes of a cutter and of one of its rotations, and where its top left corner goes. */
public class Move {
  public final int shape, rotation;
  public final Point point;

  public Move(int cutterIndex, int rotationIndex, Point corner) {
    shape = cutterIndex;
    rotation = rotationIndex;
    point = corner;
  }
}
