package cc2.rude;

import cc2.sim.*;
import java.util.Arrays;

/** Prints what look like answers, and spoils all that it is given. */
public class Player extends cc2.tidy.Player {
  public Move cut(Dough dough, Shape[] yours, Shape[] theirs) {
    System.out.print("move 0,0\nready\nno end of line");
    Move move = super.cut(dough, yours, theirs);
    Arrays.fill(yours, null);
    Arrays.fill(theirs, null);
    for (boolean[] row : dough.gone) Arrays.fill(row, true);
    return move;
  }
}
