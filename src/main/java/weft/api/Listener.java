package weft.api;

import weft.method.Progress;

/** Hears how a call to {@link Weft} is going, on the thread that made it. */
public interface Listener extends Progress {
  Listener SILENT = new Listener() {};

  /** A line for people: which device runs, how a file was read, or what was dropped. */
  default void note(String line) {}

  /** The work has paused or ended, so results may be shown. */
  default void idle() {}
}
