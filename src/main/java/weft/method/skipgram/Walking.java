package weft.method.skipgram;

import java.util.Arrays;
import java.util.List;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.sampling.Sequences;
import weft.core.sampling.Walks;
import weft.method.Setting;
import weft.method.Settings;
import weft.network.Graph;

/** The settings of every method that walks. */
public record Walking(int walks, int length, int window) {
  private static final int SAMPLED_WALKS = 512;
  private static final Setting<Integer> WALKS =
      Setting.whole(
          "walks", 10, 1, 10_000, "Walks from each node; more if dead ends shorten them.");
  private static final Setting<Integer> LENGTH =
      Setting.whole("length", 80, 2, 1000, "Nodes in a walk.");
  private static final Setting<Integer> WINDOW =
      Setting.whole(
          "window", 10, 1, Descent.WIDEST_WINDOW, "The most steps between a pair's nodes.");

  public static final List<Setting<?>> SETTINGS = List.of(WALKS, LENGTH, WINDOW);

  public static Walking of(Settings given) {
    return new Walking(given.get(WALKS), given.get(LENGTH), given.get(WINDOW));
  }

  /** Where walkers are after one more step. */
  static double[] step(Csr steps, double[] here) {
    double[] next = new double[here.length];
    for (int node = 0; node < here.length; node++) {
      for (int edge = steps.start(node); edge < steps.end(node); edge++) {
        next[steps.indices()[edge]] += here[node] * steps.values()[edge];
      }
    }
    return next;
  }

  Walks over(Graph graph, Walks.Bias bias, Seed seed) {
    return Walks.over(graph.edges(), length, window, bias, seed.child("order"));
  }

  /**
   * The walks from each start. Where dead ends cut them short there are more, to make as many
   * steps: a citation graph would hardly be trained otherwise.
   */
  double passes(Walks sampler, Seed seed) {
    Sequences sample = Sequences.roomFor(sampler, SAMPLED_WALKS);
    sampler.draw(seed.child("lengths"), 0, sample);
    return (double) walks * length / Arrays.stream(sample.lengths()).average().orElseThrow();
  }
}
