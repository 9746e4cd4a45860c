package cc2.keeper;

import cc2.sim.*;
import java.util.ArrayList;
import java.util.List;

/** Knows its cutters by their identity, as a player with a subclass of Shape must. */
public class Player extends cc2.tidy.Player {
  private final List<Shape> offers = new ArrayList<>();
  private Shape theirFirst;

  public Shape cutter(int length, Shape[] yours, Shape[] theirs) {
    super.cutter(length, yours, theirs);
    offers.add(super.cutter(length, yours, theirs));
    return offers.get(offers.size() - 1);
  }

  public Move cut(Dough dough, Shape[] yours, Shape[] theirs) {
    theirFirst = theirFirst == null ? theirs[0] : theirFirst;
    if (theirs[0] != theirFirst || offers.stream().noneMatch(offer -> offer == yours[0])) {
      throw new IllegalStateException("a copy");
    }
    return super.cut(dough, yours, theirs);
  }
}
