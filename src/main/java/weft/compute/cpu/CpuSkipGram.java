package weft.compute.cpu;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import weft.compute.Matrix;
import weft.compute.Shapes;
import weft.compute.SkipGramOps.Plan;
import weft.compute.SkipGramOps.SkipGram;
import weft.compute.SkipGramOps.Tables;
import weft.compute.SkipGramOps.Tally;
import weft.compute.StridedMatrix;
import weft.core.Seed;
import weft.core.Workers;
import weft.core.sampling.Sequences;

/** Each worker draws a few sequences into its own cache, trains on them and takes the next few. */
record CpuSkipGram(Workers workers, CpuMemory memory, Plan plan) implements SkipGram {
  private static final int BATCH = 16;

  /** On a smaller share, workers would mostly be taking rows from each other's caches. */
  private static final int ROWS_PER_WORKER = 512;

  @Override
  public Tally train(long first, int count, float rate, Tables read, Tables written) {
    Shapes.skipGram(plan, read, written);
    TileTrainer.Place inputs = place(read.inputs(), written.inputs());
    TileTrainer.Place targets = place(read.targets(), written.targets());
    AtomicLong taken = new AtomicLong();
    Tally[] tallies =
        new Tally
            [Math.min(
                Math.min(workers.threads(), plan.inFlight()),
                Math.ceilDiv(plan.sampler().rows(), ROWS_PER_WORKER))];
    workers.forEach(
        tallies.length,
        (hand, _) -> {
          TileTrainer trainer = new TileTrainer(plan, inputs, targets, rate);
          Sequences drawn = Sequences.roomFor(plan.sampler(), BATCH);
          Seed sequences = plan.sequenceSeed();
          Seed noise = plan.noiseSeed();
          for (long next; (next = taken.getAndAdd(BATCH)) < count; ) {
            plan.sampler().draw(sequences, first + next, drawn);
            for (int i = 0; i < Math.min(BATCH, count - next); i++) {
              trainer.train(drawn, i, noise.child(first + next + i));
            }
          }
          tallies[hand] = trainer.tally();
        });
    return Arrays.stream(tallies).reduce(Tally::plus).orElseThrow();
  }

  @Override
  public Sequences draw(long first, int count) {
    Sequences drawn = Sequences.roomFor(plan.sampler(), count);
    plan.sampler().draw(plan.sequenceSeed(), first, drawn);
    return drawn;
  }

  private TileTrainer.Place place(Matrix read, Matrix written) {
    StridedMatrix from = memory.allocations.live(read);
    return new TileTrainer.Place(from, memory.allocations.live(written).address() - from.address());
  }
}
