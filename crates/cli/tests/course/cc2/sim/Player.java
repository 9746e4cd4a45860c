package cc2.sim;

public interface Player {
  Shape cutter(int length, Shape[] yours, Shape[] theirs);

  Move cut(Dough dough, Shape[] yours, Shape[] theirs);
}
