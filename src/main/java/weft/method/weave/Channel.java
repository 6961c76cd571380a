package weft.method.weave;

import java.util.Arrays;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Seed;
import weft.method.Diffusion;
import weft.method.Extent;
import weft.method.Footprint;
import weft.method.NearestNeighbours;
import weft.method.Operator;
import weft.method.Operators;
import weft.method.RandomizedSvd;
import weft.method.Statistics;

/**
 * One source of likeness between nodes: rows of words, whether a text's or a neighbourhood's. Its
 * matrices are made in the current scope.
 *
 * @param rows centred
 */
record Channel(Backend ops, Operator rows, Seed seed) {
  private static final double NOISE_PER_ROW = 1e-10;
  private static final int ALIKE_NEIGHBOURS = 5;
  private static final double ALIKE_WEIGHT = 0.3;

  /** What the channel of links holds by itself. */
  static Footprint ofLinks(Extent size) {
    return size.graph().times(2).plus(size.centring(size.nodes()));
  }

  /** A node's words are its neighbours and itself, the rare ones weighing more. */
  static Channel ofLinks(Backend ops, Csr neighbours, Seed seed) {
    int nodes = neighbours.rows();
    double[] rarity = new double[nodes];
    Arrays.setAll(rarity, node -> StrictMath.log((nodes + 1.0) / (neighbours.length(node) + 1)));
    Csr selves = Csr.diagonal(nodes, _ -> 1).filter((node, _) -> neighbours.length(node) > 0);
    Csr words =
        neighbours.merge(selves, Double::sum).map((_, word, weight) -> weight * rarity[word]);
    return new Channel(ops, Operators.centred(ops, words.withUnitRows()), seed);
  }

  /** Word vectors that span the main directions of the rows once they are diffused. */
  Matrix words(Diffusion diffusion, int width, int powerIterations) {
    Matrix words = ops.zeros(rows.columns(), rows.mostRank(width));
    try (Scope _ = ops.scope()) {
      RandomizedSvd.rightSubspace(
          ops, diffusion.of(rows, words.columns()), powerIterations, seed, words);
    }
    return words;
  }

  /** Each node's own words, added up to unit length. */
  Matrix own(Matrix words) {
    Matrix own = rows.times(ops, words);
    // Rows that are all alike leave only the rounding of their centring, which must not grow.
    boolean isNoise = Statistics.sumOfSquares(ops, own) < NOISE_PER_ROW * own.rows();
    ops.normalizeRows(own, isNoise ? 0 : 1);
    return own;
  }

  /** The graph, with light edges added between the nodes whose own vectors are most alike. */
  Csr withAlike(Csr neighbours, Matrix own) {
    Csr alike = NearestNeighbours.of(ops, own, ALIKE_NEIGHBOURS, seed.child("alike"));
    return neighbours.merge(alike.map((_, _, cosine) -> ALIKE_WEIGHT * cosine), Double::sum);
  }

  /** Diffuses {@code own} into the upper half of {@code halves}, at unit length. */
  static Crowding spread(Backend ops, Diffusion diffusion, Matrix own, Matrix halves) {
    diffusion.apply(own, halves.block(1, 2), halves.block(0, 2));
    ops.normalizeRows(halves.block(0, 2), 1);
    return Crowding.among(ops, halves.block(0, 2));
  }
}
