package cc2.sim;

/** A player of the 2015 course. This package stands in for the course's own, for submissions that come without it. */
public interface Player {
  Shape cutter(int length, Shape[] yours, Shape[] theirs);

  Move cut(Dough dough, Shape[] yours, Shape[] theirs);
}
