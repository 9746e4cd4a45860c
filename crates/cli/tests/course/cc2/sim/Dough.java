package cc2.sim;

public class Dough {
  public final boolean[][] gone;

  public Dough(int side) {
    gone = new boolean[side][side];
  }

  public void cut(Shape shape, Point corner) {
    shape.forEach(p -> gone[p.i + corner.i][p.j + corner.j] = true);
  }
}
