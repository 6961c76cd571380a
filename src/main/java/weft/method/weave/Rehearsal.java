package weft.method.weave;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.method.ContentRows;
import weft.method.Diffusion;
import weft.method.Extent;
import weft.method.Footprint;
import weft.method.Job;
import weft.method.NearestNeighbours;
import weft.method.weave.Choice.Depth;
import weft.network.Content;
import weft.network.LinkPairs;
import weft.network.LinkSplit;

/**
 * Scores choices on held-out links. The word vectors are fitted once, narrow and at one depth, and
 * a channel is worked out only for the choices that are asked about. It lives in the scope in which
 * it was made.
 */
final class Rehearsal {
  private static final int WIDTH = 128;
  private static final int POWER_ITERATIONS = 1;

  private final Backend ops;
  private final Csr neighbours;
  private final LinkPairs pairs;
  private final @Nullable Channel content;
  private final Map<Boolean, Matrix> ownContent = new HashMap<>();
  private final Map<Boolean, Csr> withAlike = new HashMap<>();
  private final Matrix ownLinks;
  private final Map<Choice, float[]> contentScores = new HashMap<>();
  private final Map<Depth, float[]> linkScores = new EnumMap<>(Depth.class);
  private final Map<Integer, float[]> popularityScores = new HashMap<>();
  private final int[] seen;
  private final Map<Integer, Matrix> spares = new HashMap<>();

  static Footprint footprint(Extent size, int dim) {
    int width = Math.min(dim, WIDTH);
    Footprint links = Channel.ofLinks(size).plus(size.graph().times(2), size.diagonal());
    return size.columns() == 0
        ? links.plus(size.tall(width).times(5))
        : links.plus(
            size.content(),
            size.centring(size.columns()),
            size.matrix(6 * size.nodes() + size.columns(), width),
            NearestNeighbours.footprint(size, width));
  }

  Rehearsal(Content carried, LinkSplit split, int dim, Job job) {
    ops = job.backend();
    neighbours = split.train().neighbours();
    pairs = split.test();
    int width = Math.min(dim, WIDTH);
    Diffusion near = Depth.NEAR.over(ops, neighbours);
    Channel links = Channel.ofLinks(ops, neighbours, job.seed().child("links"));
    ownLinks = links.own(links.words(near, width, POWER_ITERATIONS));
    if (carried.isEmpty()) {
      content = null;
    } else {
      ContentRows rows = ContentRows.of(carried, job);
      content = new Channel(ops, rows.centred(rows.means()), job.seed().child("content"));
      Matrix words = content.words(near, width, POWER_ITERATIONS);
      ownContent.put(false, content.own(words));
      ops.normalizeRows(words, 1);
      ownContent.put(true, content.own(words));
    }
    seen = pairs.placesAmong(node -> neighbours.length(node) > 0);
  }

  /**
   * The mean of the AUC over all pairs and, if it has both kinds, over those whose ends have edges.
   */
  double auc(Choice choice) {
    float[] scores = new float[pairs.count()];
    add(
        scores,
        choice.popularity().weight(),
        popularityScores.computeIfAbsent(choice.popularity().offset(), this::scorePopularity));
    if (choice.linkShare() > 0) {
      add(
          scores,
          choice.linkShare(),
          linkScores.computeIfAbsent(choice.depth(), depth -> score(ownLinks, depth, neighbours)));
    }
    if (choice.linkShare() < 1) {
      Choice key = choice.withLinkShare(0).withPopularity(Choice.Fame.NONE);
      add(scores, 1 - choice.linkShare(), contentScores.computeIfAbsent(key, this::scoreContent));
    }
    double all = pairs.auc(scores);
    double amongSeen = pairs.auc(scores, seen);
    return Double.isNaN(amongSeen) ? all : (all + amongSeen) / 2;
  }

  private float[] scorePopularity(int offset) {
    Popularity popularity = Popularity.among(neighbours, 1, offset);
    float[] scores = new float[pairs.count()];
    for (int pair = 0; pair < scores.length; pair++) {
      scores[pair] =
          popularity.of(neighbours, pairs.left()[pair])
              * popularity.of(neighbours, pairs.right()[pair]);
    }
    return scores;
  }

  private float[] scoreContent(Choice choice) {
    Channel channel = requireNonNull(content);
    Matrix own = requireNonNull(ownContent.get(choice.unitWords()));
    Csr graph =
        choice.linksAlike()
            ? withAlike.computeIfAbsent(choice.unitWords(), _ -> channel.withAlike(neighbours, own))
            : neighbours;
    return score(own, choice.depth(), graph);
  }

  private float[] score(Matrix own, Depth depth, Csr graph) {
    Matrix both =
        spares.computeIfAbsent(own.columns(), columns -> ops.zeros(2 * own.rows(), columns));
    try (Scope _ = ops.scope()) {
      Crowding crowding = Channel.spread(ops, depth.over(ops, graph), own, both);
      return ops.pairDots(crowding.scale(ops, both, 1), pairs.left(), pairs.right());
    }
  }

  private static void add(float[] sums, double weight, float[] scores) {
    for (int pair = 0; pair < sums.length; pair++) {
      sums[pair] += (float) weight * scores[pair];
    }
  }
}
