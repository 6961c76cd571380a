package weft.method.weave;

import java.util.LinkedHashMap;
import java.util.Map;
import weft.compute.LinearAlgebra;
import weft.core.Csr;
import weft.method.Diffusion;

/**
 * All that weave decides for itself.
 *
 * @param unitWords whether every word's vector has the same length, which suits short texts
 * @param linksAlike whether nodes with like content count as lightly linked
 * @param linkShare the link channel's share of a dot product; the content has the rest
 */
record Choice(
    Depth depth, boolean unitWords, boolean linksAlike, double linkShare, Fame popularity) {
  /** A {@link Popularity}'s weight and offset. */
  record Fame(double weight, int offset) {
    static final Fame NONE = new Fame(0, 1);
  }

  /** How far rows spread over the graph. */
  enum Depth {
    NEIGHBOURS(1, 0.6f),
    NEAREST(2, 0.6f),
    NEAR(3, 0.75f),
    MIDDLE(6, 0.85f),
    FAR(12, 0.95f),
    FARTHEST(20, 0.98f);

    final int rounds;
    final float reach;

    Depth(int rounds, float reach) {
      this.rounds = rounds;
      this.reach = reach;
    }

    Diffusion over(LinearAlgebra ops, Csr neighbours) {
      return new Diffusion(ops, neighbours, rounds, reach);
    }
  }

  /** Rare words need their vectors from far around; others are best fitted close by. */
  Depth fittingDepth() {
    return !unitWords ? Depth.NEAREST : depth == Depth.FARTHEST ? Depth.FAR : depth;
  }

  Choice withDepth(Depth other) {
    return new Choice(other, unitWords, linksAlike, linkShare, popularity);
  }

  Choice withUnitWords(boolean other) {
    return new Choice(depth, other, linksAlike, linkShare, popularity);
  }

  Choice withLinksAlike(boolean other) {
    return new Choice(depth, unitWords, other, linkShare, popularity);
  }

  Choice withLinkShare(double other) {
    return new Choice(depth, unitWords, linksAlike, other, popularity);
  }

  Choice withPopularity(Fame other) {
    return new Choice(depth, unitWords, linksAlike, linkShare, other);
  }

  Map<String, Number> facts() {
    Map<String, Number> facts = new LinkedHashMap<>();
    facts.put("rounds", depth.rounds);
    facts.put("unit words", unitWords ? 1 : 0);
    facts.put("links alike", linksAlike ? 1 : 0);
    facts.put("popularity", popularity.weight);
    return facts;
  }
}
