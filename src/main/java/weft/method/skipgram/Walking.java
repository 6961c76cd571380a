package weft.method.skipgram;

import java.util.List;
import weft.method.Setting;
import weft.method.Settings;

/** The settings of every method that walks. */
public record Walking(int walks, int length, int window) {
  private static final Setting<Integer> WALKS =
      Setting.whole("walks", 10, 1, 10_000, "Walks from each node.");
  private static final Setting<Integer> LENGTH =
      Setting.whole("length", 80, 2, 1000, "Nodes in a walk.");
  private static final Setting<Integer> WINDOW =
      Setting.whole("window", 10, 1, Descent.WIDEST_WINDOW, "The most steps between a pair's nodes.");

  public static final List<Setting<?>> SETTINGS = List.of(WALKS, LENGTH, WINDOW);

  public static Walking of(Settings given) {
    return new Walking(given.get(WALKS), given.get(LENGTH), given.get(WINDOW));
  }
}
