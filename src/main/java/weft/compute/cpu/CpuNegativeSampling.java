package weft.compute.cpu;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static weft.compute.EdgeSamples.DRAWS;
import static weft.compute.EdgeSamples.GROUP;
import static weft.compute.EdgeSamples.POOL;
import static weft.compute.cpu.DenseTile.WIDTH_BYTES;
import static weft.compute.cpu.Lanes.MEMORY;

import java.lang.foreign.MemorySegment;
import weft.compute.Backend;
import weft.compute.EdgeSamples;
import weft.compute.Matrix;
import weft.compute.Shapes;
import weft.compute.Sparse;
import weft.compute.StridedMatrix;
import weft.compute.TrainingOps.Clock;
import weft.compute.TrainingOps.NegativeSampling;
import weft.core.Csr;
import weft.core.Seed;

/** Pushes each group of nodes from its pool with two dense products, then pulls along the links. */
final class CpuNegativeSampling implements NegativeSampling {
  private static final long POOL_BYTES = (long) POOL * Float.BYTES;

  private final Backend ops;
  private final CpuMemory memory;
  private final Gather gather;
  private final EdgeSamples samples;
  private final Sparse shares;
  private final Gather.Plan plan;
  private final int groups;

  /** Each group's loss, then each batch of links'. */
  private final float[] losses;

  /** A pool's row pushes node i with weight a_i times the first plus b_i times the second. */
  private final float[] onSource;

  private final float[] onNoise;
  private final StridedMatrix means;
  private final StridedMatrix pools;
  private final StridedMatrix transposedPools;

  /** A group's scores against its pool, for each worker. */
  private final StridedMatrix scores;

  CpuNegativeSampling(
      Backend ops, CpuMemory memory, Gather gather, EdgeSamples samples, int columns) {
    Shapes.sparse(samples.links());
    this.ops = ops;
    this.memory = memory;
    this.gather = gather;
    this.samples = samples;
    shares = ops.sparse(samples.shares());
    plan = Gather.Plan.of(samples.links());
    groups = Math.ceilDiv(samples.nodes(), GROUP);
    losses = new float[groups + plan.count()];
    onSource = new float[samples.pools() * POOL];
    onNoise = new float[onSource.length];
    means = memory.matrix(2, columns);
    pools = memory.matrix(samples.pools() * POOL, columns);
    transposedPools = memory.matrix(samples.pools() * columns, POOL);
    scores = memory.matrix(gather.threads() * GROUP, POOL);
  }

  @Override
  public void gradient(Matrix vectors, Seed seed, Clock clock, Matrix gradient) {
    Shapes.nodeRows(samples.nodes(), vectors, gradient);
    StridedMatrix x = memory.allocations.live(vectors);
    StridedMatrix out = memory.allocations.live(gradient);
    ops.multiply(shares, x, means);
    gather.forRanges(
        samples.pools(),
        (from, to, _) -> {
          for (int pool = from; pool < to; pool++) {
            drawPool(pool, x, seed, ((CpuClock) clock).steps);
          }
        });
    long zeros = memory.zeros.atLeast(Math.max(x.rowBytes(), POOL_BYTES));
    gather.forRanges(
        groups,
        (from, to, own) -> {
          for (int group = from; group < to; group++) {
            losses[group] = push(group * GROUP, x, zeros, out, own);
          }
        });
    gather.run(plan, new Pulls(x), 1, out, false, out);
  }

  @Override
  public double loss() {
    return EdgeSamples.totalLoss(losses);
  }

  private void drawPool(int pool, StridedMatrix x, Seed seed, int step) {
    int first = pool * POOL;
    for (int place = 0; place < DRAWS; place++) {
      int node = samples.draw(seed, step, pool, place);
      MemorySegment.copy(MEMORY, x.row(node), MEMORY, pools.row(first + place), x.rowBytes());
      onSource[first + place] = samples.drawWeight(node) * samples.noiseShare(node);
      onNoise[first + place] = samples.drawWeight(node) * samples.sourceShare(node);
    }
    MemorySegment.copy(MEMORY, means.address(), MEMORY, pools.row(first + DRAWS), means.bytes());
    for (int place = 0; place < POOL; place++) {
      DenseProducts.toColumn(
          pools.row(first + place),
          x.columns(),
          transposedPools.row(pool * x.columns()) + (long) place * Float.BYTES,
          POOL_BYTES);
    }
  }

  /** Writes the gradient of a group's negatives, and returns their loss. */
  private float push(int first, StridedMatrix x, long zeros, StridedMatrix out, Scratch own) {
    int nodes = Math.min(GROUP, x.rows() - first);
    int pool = samples.poolOf(first);
    long tile = scores.row(own.worker * GROUP);
    DenseProducts.sweep(
        x.row(first),
        x.rowBytes(),
        Float.BYTES,
        transposedPools.row(pool * x.columns()),
        POOL_BYTES,
        WIDTH_BYTES,
        x.columns(),
        nodes,
        zeros,
        0,
        0,
        tile,
        POOL_BYTES);
    own.clear(nodes * POOL);
    MemorySegment.copy(MEMORY, JAVA_FLOAT_UNALIGNED, tile, own.dots, 0, nodes * POOL);
    for (int i = 0; i < nodes; i++) {
      ValueLoops.combine(
          -samples.sourceShare(first + i),
          onSource,
          -samples.noiseShare(first + i),
          onNoise,
          pool * POOL,
          POOL,
          own.weights,
          i * POOL);
    }
    float loss = own.toSlopes(nodes * POOL, 0.5f);
    for (int i = 0, at = DRAWS; i < nodes; i++, at += POOL) {
      own.weights[at] = 0.5f * samples.push() * samples.sourceShare(first + i);
      own.weights[at + 1] = 0.5f * samples.push() * samples.noiseShare(first + i);
      loss += own.weights[at] * own.dots[at] + own.weights[at + 1] * own.dots[at + 1];
    }
    MemorySegment.copy(own.weights, 0, MEMORY, JAVA_FLOAT_UNALIGNED, tile, nodes * POOL);
    DenseProducts.sweep(
        tile,
        POOL_BYTES,
        Float.BYTES,
        pools.row(pool * POOL),
        x.rowBytes(),
        WIDTH_BYTES,
        POOL,
        nodes,
        zeros,
        0,
        0,
        out.row(first),
        x.rowBytes());
    return loss;
  }

  private final class Pulls implements Gather.Terms {
    private final StridedMatrix x;

    Pulls(StridedMatrix x) {
      this.x = x;
    }

    @Override
    public void prepare(int batch, Scratch own) {
      Csr links = samples.links();
      plan.list(batch, links.indices(), own);
      own.score(x.address(), x.address(), x.rowBytes());
      for (int i = 0; i < own.size; i++) {
        own.weights[i] = links.values()[own.entries[i]];
      }
      losses[groups + batch] = own.toSlopes(own.size, 0);
    }

    @Override
    public void sum(int node, int from, int to, long start, float scale, long out, Scratch own) {
      RowLoops.weightedSum(
          x.address(),
          x.rowBytes(),
          own.right,
          own.weights,
          own.next,
          own.next + to - from,
          start,
          scale,
          out);
      own.next += to - from;
    }
  }
}
