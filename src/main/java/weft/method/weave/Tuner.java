package weft.method.weave;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import weft.compute.Scope;
import weft.method.Job;
import weft.method.NearestNeighbours;
import weft.method.weave.Choice.Depth;
import weft.method.weave.Choice.Fame;
import weft.network.LinkSplit;
import weft.network.Network;
import weft.network.Sample;

/** Makes weave's {@link Choice} on held-out links, one part of it at a time. */
final class Tuner {
  static final int MOST_NODES = 150_000;
  private static final int MOST_EDGES = 2_000_000;
  private static final int FEWEST_HELD_OUT = 20;
  private static final int MOST_HELD_OUT = 5000;
  private static final int SWEEPS = 2;
  private static final double UNTUNED_LINK_SHARE = 0.4;

  private static final List<Boolean> EITHER = List.of(false, true);
  private static final List<Double> LINK_SHARES = List.of(0.0, 0.2, 0.4, 0.6, 0.8);
  private static final List<Fame> POPULARITIES =
      List.of(
          Fame.NONE,
          new Fame(0.005, 3),
          new Fame(0.01, 3),
          new Fame(0.02, 3),
          new Fame(0.04, 3),
          new Fame(0.01, 8),
          new Fame(0.02, 8),
          new Fame(0.04, 1),
          new Fame(0.08, 1),
          new Fame(0.16, 1));

  /** Leaving the usual choice must gain this much AUC over the root of the held-out links. */
  private static final double NOISE = 0.05;

  /**
   * On a sparse graph, content that is diffused farther classifies better, by up to several points.
   * There each doubling of the depth may cost this much link AUC, if that cost is measured well.
   */
  private static final double DEPTH_BONUS = 0.005;

  private static final int SPARSE_EDGES_PER_NODE = 3;
  private static final int HELD_OUT_TO_MEASURE_WELL = 2000;

  private final Rehearsal rehearsal;
  private final Choice usual;
  private final double margin;
  private final double depthBonus;
  private final Map<Choice, Double> aucs = new HashMap<>();
  private Choice best;

  /** A choice, and its AUC on the held-out links: NaN if there were too few. */
  record Result(Choice choice, double auc) {
    static final int NUMBERS = 7;

    static Result of(double[] kept) {
      Depth depth =
          Stream.of(Depth.values()).filter(d -> d.rounds == kept[0]).findFirst().orElseThrow();
      Fame fame = new Fame(kept[4], (int) kept[5]);
      return new Result(new Choice(depth, kept[1] > 0, kept[2] > 0, kept[3], fame), kept[6]);
    }

    /** As a checkpoint keeps it. */
    void writeTo(double[] kept) {
      kept[0] = choice.depth().rounds;
      kept[1] = choice.unitWords() ? 1 : 0;
      kept[2] = choice.linksAlike() ? 1 : 0;
      kept[3] = choice.linkShare();
      kept[4] = choice.popularity().weight();
      kept[5] = choice.popularity().offset();
      kept[6] = auc;
    }
  }

  private Tuner(Rehearsal rehearsal, Choice usual, LinkSplit split) {
    int heldOut = split.test().links();
    boolean sparse =
        split.train().edgeCount() < (long) SPARSE_EDGES_PER_NODE * split.train().nodes();
    this.rehearsal = rehearsal;
    this.usual = usual;
    margin = NOISE / Math.sqrt(heldOut);
    depthBonus =
        usual.linkShare() < 1 && sparse && heldOut >= HELD_OUT_TO_MEASURE_WELL ? DEPTH_BONUS : 0;
    best = usual;
  }

  static Result choose(Network whole, int dim, Job job) {
    boolean hasContent = !whole.content().isEmpty();
    boolean alikeIsCheap = hasContent && whole.nodes() <= NearestNeighbours.MOST_EXACT;
    Choice usual = new Choice(Depth.MIDDLE, false, alikeIsCheap, hasContent ? 0 : 1, Fame.NONE);
    Network network = Sample.atMost(whole, MOST_NODES, MOST_EDGES, job.seed().child("sample"));
    LinkSplit split =
        LinkSplit.of(
            network.graph(),
            pairs -> Math.min(pairs / 6, MOST_HELD_OUT),
            job.seed().child("held out"));
    if (!split.holdsOut(FEWEST_HELD_OUT)) {
      boolean hasBoth = hasContent && whole.graph().edgeCount() > 0;
      return new Result(hasBoth ? usual.withLinkShare(UNTUNED_LINK_SHARE) : usual, Double.NaN);
    }
    try (Scope _ = job.backend().scope()) {
      Tuner tuner = new Tuner(new Rehearsal(network.content(), split, dim, job), usual, split);
      for (int sweep = 0; sweep < SWEEPS; sweep++) {
        tuner.sweep(hasContent);
      }
      // Links that no choice predicts better than chance are no ground for any.
      boolean beatsChance = tuner.auc(tuner.best) > 0.5 + 1 / Math.sqrt(split.test().links());
      Choice choice = beatsChance ? tuner.best : usual;
      return new Result(choice, tuner.auc(choice));
    }
  }

  private void sweep(boolean hasContent) {
    if (hasContent) {
      tryEach(EITHER, Choice::withUnitWords);
      tryEach(LINK_SHARES, Choice::withLinkShare);
      tryEach(EITHER, Choice::withLinksAlike);
    }
    tryEach(POPULARITIES, Choice::withPopularity);
    tryEach(List.of(Depth.NEIGHBOURS, Depth.NEAREST, Depth.NEAR, Depth.FAR), Choice::withDepth);
    // The farthest is costly, so it is tried only where going farther has helped.
    if (best.depth() == Depth.FAR) {
      offer(best.withDepth(Depth.FARTHEST));
    }
  }

  private <T> void tryEach(List<T> values, BiFunction<Choice, T, Choice> with) {
    for (T value : values) {
      offer(with.apply(best, value));
    }
  }

  private void offer(Choice choice) {
    best = worth(choice) > worth(best) ? choice : best;
  }

  private double worth(Choice choice) {
    int changes =
        (choice.depth() == usual.depth() ? 0 : 1)
            + (choice.unitWords() == usual.unitWords() ? 0 : 1)
            + (choice.linksAlike() == usual.linksAlike() ? 0 : 1)
            + (choice.linkShare() == usual.linkShare() ? 0 : 1)
            + (choice.popularity().equals(usual.popularity()) ? 0 : 1);
    double doublings =
        Math.max(
            0,
            StrictMath.log((double) choice.depth().rounds / usual.depth().rounds)
                / StrictMath.log(2));
    return auc(choice) - margin * changes + depthBonus * doublings;
  }

  private double auc(Choice choice) {
    return aucs.computeIfAbsent(choice, rehearsal::auc);
  }
}
