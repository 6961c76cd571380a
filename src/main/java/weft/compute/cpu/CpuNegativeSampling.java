package weft.compute.cpu;

import static weft.compute.cpu.Lanes.LANES;

import java.util.Arrays;
import weft.compute.EdgeSamples;
import weft.compute.Matrix;
import weft.compute.RowPieces;
import weft.compute.Shapes;
import weft.compute.StridedMatrix;
import weft.compute.TrainingOps.Clock;
import weft.compute.TrainingOps.NegativeSampling;
import weft.core.Csr;
import weft.core.Seed;

/** Each node lists its partners a batch at a time, scores them and sums them while in cache. */
final class CpuNegativeSampling implements NegativeSampling {
  private final CpuMemory memory;
  private final Gather gather;
  private final EdgeSamples samples;
  private final RowPieces pieces;
  private final float[] pieceLosses;
  private final int[] turns;

  CpuNegativeSampling(CpuMemory memory, Gather gather, EdgeSamples samples) {
    Shapes.sparse(samples.links());
    this.memory = memory;
    this.gather = gather;
    this.samples = samples;
    pieces = samples.pieces(Gather.SHORTEST_PIECE);
    pieceLosses = new float[pieces.count()];
    turns = new int[samples.negatives()];
  }

  @Override
  public void gradient(Matrix vectors, Seed seed, Clock clock, Matrix gradient) {
    Shapes.nodeRows(samples.nodes(), vectors, gradient);
    StridedMatrix x = memory.allocations.live(vectors);
    StridedMatrix out = memory.allocations.live(gradient);
    Arrays.setAll(turns, negative -> samples.turn(seed, ((CpuClock) clock).steps, negative));
    Gather.Terms terms =
        (piece, node, from, to, zeros, _, sum, own) ->
            pieceLosses[piece] = sumPairs(node, from, to, x, zeros, sum, own);
    gather.run(pieces, terms, 0, out, false, out);
  }

  @Override
  public double loss() {
    return EdgeSamples.totalLoss(pieceLosses);
  }

  private float sumPairs(
      int node, int from, int to, StridedMatrix x, long start, long sum, Scratch own) {
    Arrays.fill(own.loss, 0);
    int first = from;
    do {
      int count = Math.min(Scratch.BATCH, to - first);
      listPartners(node, first, count, own.rows, own.weights);
      RowLoops.dots(x.row(node), x.address(), x.rowBytes(), own.rows, 0, count, own.dots);
      ValueLoops.clearTail(own.dots, own.weights, count);
      ValueLoops.decay(own.dots, own.otherWeights, count);
      ValueLoops.logisticSlopes(own.dots, own.otherWeights, own.weights, count, own.loss);
      RowLoops.weightedSum(
          x.address(), x.rowBytes(), own.rows, own.weights, 0, count, start, 1, sum);
      start = sum;
      first += count;
    } while (first < to);
    float loss = 0;
    for (int lane = 0; lane < LANES; lane++) {
      loss += own.loss[lane];
    }
    return loss;
  }

  /**
   * Lists {@code count} of a node's pairs from its {@code first} on, negatives weighing less than
   * zero.
   */
  private void listPartners(int node, int first, int count, int[] partners, float[] weights) {
    Csr links = samples.links();
    int listed = Math.clamp(links.length(node) - first, 0, count);
    for (int i = 0, entry = links.start(node) + first; i < listed; i++, entry++) {
      partners[i] = links.indices()[entry];
      weights[i] = links.values()[entry];
    }
    int edges = samples.edges();
    int skipped = Math.max(0, first - links.length(node));
    int negative = skipped % turns.length;
    for (int next = samples.seatOffsets()[node] + skipped / turns.length; listed < count; next++) {
      int seat = samples.seats()[next];
      boolean isEdge = seat < edges;
      int direction = isEdge ? 1 : -1;
      int facingRing = isEdge ? edges : 0;
      float weight = -samples.weight(seat);
      for (; negative < turns.length && listed < count; negative++, listed++) {
        // In [-edges, edges) either way; wrapped without a branch, which would be unpredictable.
        int place = seat + direction * turns[negative] - edges;
        int facing = facingRing + place + (edges & (place >> 31));
        partners[listed] = samples.node(facing);
        weights[listed] = weight * samples.weight(facing);
      }
      negative = 0;
    }
  }
}
