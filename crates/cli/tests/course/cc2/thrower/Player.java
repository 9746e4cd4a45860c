package cc2.thrower;

import cc2.sim.*;

public class Player extends cc2.tidy.Player {
  public Move cut(Dough dough, Shape[] yours, Shape[] theirs) {
    throw new IllegalStateException("out of ideas");
  }
}
