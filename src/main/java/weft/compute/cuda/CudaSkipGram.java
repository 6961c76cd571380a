package weft.compute.cuda;

import static weft.compute.cuda.Session.bits;

import java.lang.foreign.MemorySegment;
import weft.compute.Allocations.Allocation;
import weft.compute.Matrix;
import weft.compute.Shapes;
import weft.compute.SkipGramOps.Plan;
import weft.compute.SkipGramOps.SkipGram;
import weft.compute.SkipGramOps.Tables;
import weft.compute.SkipGramOps.Tally;
import weft.compute.cuda.Driver.Card;
import weft.compute.cuda.Session.Grid;
import weft.core.Seed;
import weft.core.sampling.Pairs;
import weft.core.sampling.Sampler;
import weft.core.sampling.Sequences;
import weft.core.sampling.Texts;
import weft.core.sampling.Walks;

/** The host side of {@code skip_gram.cu} and {@code samplers.cuh}. */
final class CudaSkipGram implements SkipGram {
  /** One block, as the kernel's registers allow. */
  static final int WARPS_PER_PROCESSOR = 8;

  private final Session session;
  private final CudaMemory memory;
  private final Plan plan;
  private final Allocation allocation;
  private final int warps;
  private final long sampler;
  private final long noiseKeep;
  private final long noiseAlias;
  private final long damping;
  private final long scratch;
  private final long tallies;

  /** The addresses that the kernel takes. */
  record Operands(
      long sampler,
      long noiseKeep,
      long noiseAlias,
      long damping,
      long inputs,
      long newInputs,
      long targets,
      long newTargets,
      long scratch,
      long tallies) {}

  /** How the kernel trains, on sequences of the form that this sampler gives. */
  record Rule(
      Sampler form,
      int noiseRows,
      float negatives,
      int pool,
      float repeats,
      Seed noiseSeed,
      int warps) {}

  CudaSkipGram(Session session, CudaMemory memory, Card card, Plan plan) {
    this.session = session;
    this.memory = memory;
    this.plan = plan;
    allocation = memory.allocations.add(() -> {});
    warps = Math.min(plan.inFlight(), WARPS_PER_PROCESSOR * card.processors());
    Sampler source = plan.sampler();
    sampler =
        struct(
            source instanceof Walks walks ? upload(walks) : 0,
            source instanceof Texts texts ? upload(texts) : 0,
            source instanceof Pairs pairs ? upload(pairs) : 0,
            source.room(),
            plan.sequenceSeed().key());
    noiseKeep = array(plan.noise().keep());
    noiseAlias = array(plan.noise().alias());
    damping = array(plan.damping());
    scratch = memory.reserve((long) warps * Session.WARP * source.room() * Integer.BYTES);
    tallies = memory.reserve(2L * warps * Float.BYTES);
  }

  @Override
  public Tally train(long first, int count, float rate, Tables read, Tables written) {
    Shapes.skipGram(plan, read, written);
    allocation.requireLiveIn(memory.allocations);
    Operands operands =
        new Operands(
            sampler,
            noiseKeep,
            noiseAlias,
            damping,
            address(read.inputs()),
            address(written.inputs()),
            address(read.targets()),
            address(written.targets()),
            scratch,
            tallies);
    Rule rule =
        new Rule(
            plan.sampler(),
            plan.sampler().rows(),
            plan.negatives(),
            plan.pool(),
            plan.repeats(),
            plan.noiseSeed(),
            warps);
    launch(session, operands, rule, read.inputs().columns(), first, count, rate);
    return tally(memory, tallies, warps);
  }

  static void launch(
      Session session, Operands at, Rule rule, int columns, long first, int count, float rate) {
    session.launch(
        "skip_gram",
        Grid.ofWarps(rule.warps),
        at.sampler,
        rule.form.room(),
        rule.form.window(),
        at.noiseKeep,
        at.noiseAlias,
        rule.noiseRows,
        rule.pool,
        rule.noiseSeed.key(),
        bits(rule.negatives / rule.pool),
        bits(rule.repeats),
        at.damping,
        rule.form.isLabelled() ? 1 : 0,
        first,
        count,
        rule.warps,
        bits(rate),
        at.inputs,
        at.newInputs,
        at.targets,
        at.newTargets,
        CudaMemory.stride(columns),
        at.scratch,
        at.tallies);
  }

  /** Adds up what some warps have left. */
  static Tally tally(CudaMemory memory, long tallies, int warps) {
    float[] parts = memory.downloadFloats(tallies, 2 * warps);
    Tally sum = new Tally(0, 0);
    for (int warp = 0; warp < warps; warp++) {
      sum = sum.plus(new Tally(parts[2 * warp], parts[2 * warp + 1]));
    }
    return sum;
  }

  @Override
  public Sequences draw(long first, int count) {
    allocation.requireLiveIn(memory.allocations);
    Sequences drawn = Sequences.roomFor(plan.sampler(), count);
    long lengths = memory.upload(drawn.lengths());
    long places = memory.upload(drawn.places());
    session.launch("draw_sequences", Grid.ofThreads(count), sampler, first, count, lengths, places);
    memory.download(lengths, MemorySegment.ofArray(drawn.lengths()));
    memory.download(places, MemorySegment.ofArray(drawn.places()));
    return drawn;
  }

  private long upload(Walks walks) {
    return struct(
        array(walks.steps().offsets()),
        array(walks.steps().indices()),
        walks.bias().back() > 1 ? array(walks.steps().values()) : 0,
        array(walks.choices().keep()),
        array(walks.choices().alias()),
        array(walks.starts()),
        walks.starts().length,
        Double.doubleToRawLongBits(walks.bias().back()),
        Double.doubleToRawLongBits(walks.bias().near()),
        Double.doubleToRawLongBits(walks.bias().away()));
  }

  private long upload(Texts texts) {
    return struct(
        array(texts.tokens()), array(texts.bounds()), array(texts.keep()), texts.pieces());
  }

  private long upload(Pairs pairs) {
    return struct(
        array(pairs.sources()),
        array(pairs.targets()),
        array(pairs.labels()),
        array(pairs.chances().keep()),
        array(pairs.chances().alias()),
        pairs.sources().length);
  }

  private long struct(long... fields) {
    return memory.upload(MemorySegment.ofArray(fields));
  }

  /** An empty array is a null pointer. */
  private long array(int[] values) {
    return values.length == 0 ? 0 : memory.upload(values);
  }

  private long array(float[] values) {
    return values.length == 0 ? 0 : memory.upload(values);
  }

  private long address(Matrix matrix) {
    return memory.allocations.live(matrix).address();
  }
}
