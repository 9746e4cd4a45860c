package cc2.sim;

/** Players extend it, and use its two fields by these names. */
public class Dough {
  /** Whether each cell is cut. */
  protected boolean[][] dough;
  /** The number of cut cells. */
  protected int n_cuts;

  public Dough(int side) {
    dough = new boolean[side][side];
  }

  public int side() {
    return dough.length;
  }

  public int countCut() {
    return n_cuts;
  }

  /** Whether the whole dough is. */
  public boolean uncut() {
    return n_cuts == 0;
  }

  /** A cell outside the dough is not. */
  public boolean uncut(int row, int column) {
    boolean isInside = Math.min(row, column) >= 0 && row < dough.length && column < dough[row].length;
    return isInside && !dough[row][column];
  }

  /** Whether the shape fits there. */
  public boolean cuts(Shape shape, Point corner) {
    boolean fits = true;
    for (var cells = shape.iterator(); fits && cells.hasNext();) {
      Point cell = cells.next();
      fits = uncut(corner.i + cell.i, corner.j + cell.j);
    }
    return fits;
  }

  /** Cuts if the shape fits, and says whether it did. */
  public boolean cut(Shape shape, Point corner) {
    boolean fits = cuts(shape, corner);
    if (fits) {
      shape.forEach(cell -> dough[corner.i + cell.i][corner.j + cell.j] = true);
      n_cuts += shape.size();
    }
    return fits;
  }
}
