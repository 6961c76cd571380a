package weft.compute.cuda;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import weft.compute.SkipGramOps.Plan;
import weft.compute.SkipGramOps.Tally;
import weft.compute.StridedMatrix;
import weft.core.AliasTable;
import weft.core.Seed;
import weft.core.Workers;
import weft.core.sampling.Pairs;
import weft.core.sampling.Sampler;
import weft.core.sampling.Tile;

/**
 * One pass of the usual kernel over all buckets. A block of inputs stays on the card while every
 * block of targets goes by, each with its bucket. It lives in the scope in which it was made.
 */
final class BlockSweep {
  /** What a block has beside its rows: the noise's two lists, and the damping. */
  private static final int ROW_LISTS = 3;

  /**
   * The fields of a {@code Sampler} of {@code samplers.cuh}, and then those of its {@code Pairs}.
   */
  private static final int SAMPLER_FIELDS = 5;

  private static final int STRUCT_BYTES = (SAMPLER_FIELDS + 6) * Long.BYTES;

  private final Session session;
  private final CudaMemory memory;
  private final Conveyor conveyor;
  private final Plan plan;
  private final PairBuckets buckets;
  private final StridedMatrix inputs;
  private final StridedMatrix targets;
  private final int warps;
  private final Sampler form;
  private final long listBytes;
  private final long rowLists;
  private final long structs;
  private final long scratch;
  private final long tallies;
  private final long inputPlace;
  private final Place[] places = new Place[2];

  /**
   * Where a block of targets and its bucket lie on the card.
   *
   * @param lists the block's own, and after its damping that of the inputs
   */
  private record Place(long rows, long lists, long pairs, long struct) {}

  BlockSweep(
      Session session,
      CudaMemory memory,
      Plan plan,
      PairBuckets buckets,
      StridedMatrix inputs,
      StridedMatrix targets,
      int warps) {
    this.session = session;
    this.memory = memory;
    this.plan = plan;
    this.buckets = buckets;
    this.inputs = inputs;
    this.targets = targets;
    this.warps = warps;
    conveyor = memory.space.conveyor();
    form =
        new Pairs(
            0,
            new int[0],
            new int[0],
            new float[plan.sampler().isLabelled() ? 1 : 0],
            plan.noise());
    listBytes = (long) buckets.height * Float.BYTES;
    int all = buckets.blocks * buckets.blocks;
    rowLists = memory.reservePinned(buckets.blocks * (ROW_LISTS * listBytes));
    structs = memory.reservePinned((long) all * STRUCT_BYTES);
    scratch = memory.reserve((long) warps * Session.WARP * form.room() * Integer.BYTES);
    tallies = memory.matrix(all, 2 * warps).address();
    Conveyor.Places area = conveyor.places();
    long blockBytes = buckets.height * inputs.rowBytes();
    inputPlace = area.take(blockBytes);
    Arrays.setAll(
        places,
        _ ->
            new Place(
                area.take(blockBytes),
                area.take((ROW_LISTS + 1) * listBytes),
                area.take(PairBuckets.bytes(form, 1, buckets.capacity)),
                area.take(STRUCT_BYTES)));
  }

  /** What a sweep takes of the conveyor's area. */
  static long cardBytes(Sampler sampler, StridedMatrix table, int blocks, int capacity) {
    long height = Math.ceilDiv(table.rows(), blocks);
    long beside =
        (ROW_LISTS + 1) * height * Float.BYTES
            + PairBuckets.bytes(sampler, 1, capacity)
            + STRUCT_BYTES
            + 3 * Conveyor.ALIGNMENT;
    return 3 * height * table.rowBytes() + 2 * beside;
  }

  /** Gives each block a table of its own rows' noise, and their damping. */
  void setNoise(double[] masses, Workers workers) {
    workers.forEach(
        buckets.blocks,
        (block, _) -> {
          MemorySegment lists = PinnedMemory.segment(lists(block), ROW_LISTS * listBytes);
          double[] own = new double[buckets.deal.size(block)];
          for (int row = 0; row < own.length; row++) {
            int inTable = buckets.deal.row(block, row);
            own[row] = masses[inTable];
            lists.setAtIndex(
                JAVA_FLOAT,
                2L * buckets.height + row,
                plan.damping().length == 0 ? 1 : plan.damping()[inTable]);
          }
          if (Arrays.stream(own).sum() == 0) {
            Arrays.fill(own, 1);
          }
          AliasTable noise = AliasTable.of(own);
          MemorySegment.copy(noise.keep(), 0, lists, JAVA_FLOAT, 0, own.length);
          MemorySegment.copy(noise.alias(), 0, lists, JAVA_INT, listBytes, own.length);
        });
  }

  Tally run(float rate, Seed seed) {
    for (int source : seed.child("sources").permutation(buckets.blocks)) {
      int[] order = seed.child("targets").child(source).permutation(buckets.blocks);
      conveyor.run(
          order.length,
          turn -> {
            if (turn == 0) {
              loadRows(inputs, source, inputPlace);
            }
            load(source, order[turn], places[turn % 2], seed);
          },
          turn -> train(source, order[turn], places[turn % 2], rate, seed),
          turn -> {
            if (!isInputs(source, order[turn])) {
              storeRows(targets, order[turn], places[turn % 2].rows);
            }
            if (turn == order.length - 1) {
              storeRows(inputs, source, inputPlace);
            }
          });
    }
    return CudaSkipGram.tally(
        memory, tallies, buckets.blocks * buckets.blocks * CudaMemory.stride(2 * warps) / 2);
  }

  private void load(int source, int target, Place place, Seed seed) {
    if (!isInputs(source, target)) {
      loadRows(targets, target, place.rows);
    }
    conveyor.carry(lists(target), place.lists, ROW_LISTS * listBytes);
    conveyor.carry(lists(source) + 2 * listBytes, place.lists + ROW_LISTS * listBytes, listBytes);
    int bucket = source * buckets.blocks + target;
    long[] lists = new long[3];
    for (int list = 0; list < PairBuckets.lists(form); list++) {
      lists[list] = place.pairs + (long) list * buckets.capacity * Integer.BYTES;
      conveyor.carry(
          buckets.address(bucket, list), lists[list], (long) buckets.kept(bucket) * Integer.BYTES);
    }
    long[] fields = {
      0,
      0,
      place.struct + SAMPLER_FIELDS * Long.BYTES,
      form.room(),
      seed.child(bucket).key(),
      lists[0],
      lists[1],
      lists[2],
      0,
      0,
      buckets.kept(bucket)
    };
    long struct = structs + (long) bucket * STRUCT_BYTES;
    MemorySegment.copy(
        fields, 0, PinnedMemory.segment(struct, STRUCT_BYTES), JAVA_LONG, 0, fields.length);
    conveyor.carry(struct, place.struct, STRUCT_BYTES);
  }

  private void train(int source, int target, Place place, float rate, Seed seed) {
    int bucket = source * buckets.blocks + target;
    // Sources count from the blocks' height on.
    long x = inputPlace - buckets.height * inputs.rowBytes();
    long y = isInputs(source, target) ? inputPlace : place.rows;
    long ownTallies = tallies + (long) bucket * CudaMemory.stride(2 * warps) * Float.BYTES;
    int window = plan.sampler().window();
    CudaSkipGram.launch(
        session,
        new CudaSkipGram.Operands(
            place.struct,
            place.lists,
            place.lists + listBytes,
            place.lists + 2 * listBytes,
            x,
            x,
            y,
            y,
            scratch,
            ownTallies),
        new CudaSkipGram.Rule(
            form,
            buckets.deal.size(target),
            plan.negatives(),
            window == 0 ? plan.pool() : Math.min(plan.pool(), Tile.INPUTS),
            plan.repeats() * (window + 1),
            seed.child("noise").child(bucket),
            warps),
        inputs.columns(),
        0,
        Math.toIntExact(Math.ceilDiv(buckets.drawn(bucket), Tile.INPUTS)),
        rate);
  }

  /** Where both tables are one, a block must not be on the card twice. */
  private boolean isInputs(int source, int target) {
    return source == target && inputs.equals(targets);
  }

  private long lists(int block) {
    return rowLists + block * (ROW_LISTS * listBytes);
  }

  private void loadRows(StridedMatrix table, int block, long place) {
    buckets.deal.forStripes(table, block, place, conveyor::carry);
  }

  private void storeRows(StridedMatrix table, int block, long place) {
    buckets.deal.forStripes(table, block, place, (home, packed) -> conveyor.carry(packed, home));
  }
}
