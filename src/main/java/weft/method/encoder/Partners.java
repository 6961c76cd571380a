package weft.method.encoder;

import java.util.Arrays;
import weft.core.Csr;
import weft.core.CsrBuilder;
import weft.core.Seed;
import weft.core.Workers;

/**
 * IDNE's positive pairs: the rows of A + A², each scaled to a sum of 1. A node without links is its
 * own partner.
 *
 * <p>A² is never formed. A node's paths of one or two steps are laid end to end, each as long as
 * its weight, and evenly spaced draws pick among them. That is unbiased, is close to exact for a
 * node with few paths, and costs a hub no more than its edges.
 */
final class Partners {
  private final Csr links;
  private final int draws;
  private final Seed seed;

  /** For each link, the weight of its row up to and including it. */
  private final double[] runningSums;

  private Partners(Csr links, int draws, Seed seed) {
    this.links = links;
    this.draws = draws;
    this.seed = seed;
    runningSums = new double[links.entries()];
    for (int node = 0; node < links.rows(); node++) {
      double sum = 0;
      for (int link = links.start(node); link < links.end(node); link++) {
        sum += links.values()[link];
        runningSums[link] = sum;
      }
    }
  }

  /** A is {@code neighbours} at a mean weight of 1, so that their unit does not matter. */
  static Csr of(Csr neighbours, int draws, Seed seed, Workers workers) {
    Partners partners = new Partners(neighbours.withUnitMean(), draws, seed);
    int nodes = neighbours.rows();
    // Twice, to sort the rows.
    return CsrBuilder.build(nodes, nodes, workers, () -> partners::draw).transpose().transpose();
  }

  private void draw(int node, CsrBuilder.Row row) {
    double total = 0;
    for (int link = links.start(node); link < links.end(node); link++) {
      total += pathsThrough(link);
    }
    if (total == 0) {
      row.add(node, 1);
      return;
    }
    int link = links.start(node);
    double passed = 0;
    for (int draw = 0; draw < draws; draw++) {
      double point = (draw + (double) seed.uniform(node)) * total / draws;
      while (link + 1 < links.end(node) && passed + pathsThrough(link) <= point) {
        passed += pathsThrough(link++);
      }
      row.add(end(links.indices()[link], (point - passed) / links.values()[link]), 1f / draws);
    }
  }

  private double pathsThrough(int link) {
    return links.values()[link] * (1 + runningSums[links.end(links.indices()[link]) - 1]);
  }

  /** The first unit of the way stops at the neighbour, and the rest leads on along its links. */
  private int end(int neighbour, double way) {
    if (way < 1) {
      return neighbour;
    }
    int last = links.end(neighbour) - 1;
    int place = Arrays.binarySearch(runningSums, links.start(neighbour), last, way - 1);
    return links.indices()[place < 0 ? ~place : place + 1];
  }
}
