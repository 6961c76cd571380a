package weft.compute.cuda;

import java.util.concurrent.atomic.AtomicLong;
import weft.compute.Scope;
import weft.compute.Shapes;
import weft.compute.SkipGramOps;
import weft.compute.SkipGramOps.Plan;
import weft.compute.SkipGramOps.SkipGram;
import weft.compute.SkipGramOps.Tables;
import weft.compute.SkipGramOps.Tally;
import weft.compute.StridedMatrix;
import weft.compute.cuda.Driver.Card;
import weft.core.AliasTable;
import weft.core.Seed;
import weft.core.Workers;
import weft.core.sampling.Sampler;
import weft.core.sampling.Sequences;

/**
 * Skip-gram on tables that are too large for the card, after GraphVite (Zhu et al. 2019). In each
 * round the host draws the pairs and sorts them into {@link PairBuckets}, and a {@link BlockSweep}
 * trains each bucket with only its two blocks of rows on the card.
 */
final class BlockSkipGram implements SkipGram {
  /** Every round moves the tables once for each block, so it must have much to train on. */
  private static final int PAIRS_PER_ROW = SkipGramOps.HELD_PAIRS_PER_ROW * 4 / 5;

  /** The rate falls in steps, one for each round. */
  private static final int FEWEST_ROUNDS = 32;

  private static final int SAMPLED_SEQUENCES = 256;
  private static final int MOST_BLOCKS = 256;

  private final Session session;
  private final CudaMemory memory;
  private final Card card;
  private final Plan plan;
  private final Workers workers;
  private final double[] noise;
  private final double pairsPerSequence;

  BlockSkipGram(Session session, CudaMemory memory, Card card, Plan plan, Workers workers) {
    this.session = session;
    this.memory = memory;
    this.card = card;
    this.plan = plan;
    this.workers = workers;
    noise = masses(plan.noise());
    Sequences sample = draw(0, SAMPLED_SEQUENCES);
    AtomicLong pairs = new AtomicLong(1);
    for (int i = 0; i < SAMPLED_SEQUENCES; i++) {
      PairBuckets.pairsOf(
          sample,
          i,
          plan.sampler().window(),
          reaches().child(i),
          (_, _, _) -> pairs.incrementAndGet());
    }
    pairsPerSequence = (double) pairs.get() / SAMPLED_SEQUENCES;
  }

  @Override
  public long round(long usual, long all) {
    double wanted = (double) PAIRS_PER_ROW * plan.sampler().rows() / pairsPerSequence;
    return Math.clamp(
        Math.min((long) wanted, Math.ceilDiv(all, FEWEST_ROUNDS)), 1, Integer.MAX_VALUE);
  }

  @Override
  public Tally train(long first, int count, float rate, Tables read, Tables written) {
    Shapes.skipGram(plan, read, written);
    Shapes.require(read.equals(written), "blocks are trained in place");
    StridedMatrix inputs = memory.allocations.live(read.inputs());
    StridedMatrix targets = memory.allocations.live(read.targets());
    Sampler sampler = plan.sampler();
    Seed seed = plan.seed().child("blocks").child(first);
    double pairs = count * pairsPerSequence;
    // A row is pushed away only from its partners' blocks. If those lasted, one shared table would
    // learn them, so each round deals anew.
    int blocks = Math.min(sampler.rows(), fewestBlocks(inputs, pairs) + seed.below(0, 2));
    int capacity = capacity(blocks, pairs);
    try (Scope _ = memory.allocations.scope()) {
      long address = memory.reservePinned(PairBuckets.bytes(sampler, blocks, capacity));
      PairBuckets buckets =
          new PairBuckets(
              sampler,
              Interleaving.of(sampler.rows(), blocks, seed.child("deal")),
              capacity,
              address);
      buckets.fill(plan.sequenceSeed(), reaches(), first, count, workers);
      BlockSweep sweep =
          new BlockSweep(session, memory, plan, buckets, inputs, targets, warps(blocks));
      sweep.setNoise(noise, workers);
      return sweep.run(rate, seed);
    }
  }

  @Override
  public Sequences draw(long first, int count) {
    Sequences drawn = Sequences.roomFor(plan.sampler(), count);
    plan.sampler().draw(plan.sequenceSeed(), first, drawn);
    return drawn;
  }

  private Seed reaches() {
    return plan.seed().child("reaches");
  }

  private int fewestBlocks(StridedMatrix table, double pairs) {
    int blocks = 2;
    while (blocks < Math.min(MOST_BLOCKS, table.rows())
        && BlockSweep.cardBytes(plan.sampler(), table, blocks, capacity(blocks, pairs))
            > memory.space.conveyor().bytes) {
      blocks++;
    }
    return blocks;
  }

  /** A quarter more than an even share. */
  private int capacity(int blocks, double pairs) {
    double held = Math.min(1.25 * pairs, (double) SkipGramOps.HELD_PAIRS_PER_ROW * noise.length);
    return Math.clamp((long) (held / blocks / blocks), Session.WARP, Integer.MAX_VALUE);
  }

  /** A row's share of a block is larger than of the table, and a pair pulls less than a window. */
  private int warps(int blocks) {
    long inFlight = (long) plan.inFlight() * (plan.sampler().window() + 1) / blocks;
    return Math.clamp(
        inFlight,
        1,
        Math.min(plan.inFlight(), CudaSkipGram.WARPS_PER_PROCESSOR * card.processors()));
  }

  /** The chances that the table was built from, up to a factor. */
  private static double[] masses(AliasTable table) {
    double[] masses = new double[table.keep().length];
    for (int row = 0; row < masses.length; row++) {
      masses[row] += table.keep()[row];
      masses[table.alias()[row]] += 1 - table.keep()[row];
    }
    return masses;
  }
}
