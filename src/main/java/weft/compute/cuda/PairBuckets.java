package weft.compute.cuda;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import weft.core.Seed;
import weft.core.Workers;
import weft.core.sampling.Sampler;
import weft.core.sampling.Sequences;
import weft.core.sampling.Tile;

/**
 * The pairs of some sequences, sorted by the blocks of their two rows. A bucket keeps its first
 * pairs as a sample, and counts them all.
 *
 * <p>A bucket's memory has a list of sources, one of targets and, if labelled, one of labels.
 * Sources count from {@code height} on, so that one list of damping can serve both blocks.
 */
final class PairBuckets {
  private static final int BATCH = 16;

  /** The pairs that a worker gathers before it claims their places, over all buckets. */
  private static final int HELD_PAIRS = 1 << 16;

  final Interleaving deal;
  final int blocks;
  final int height;
  final int capacity;

  private final Sampler sampler;
  private final MemorySegment memory;
  private final AtomicLongArray counts;

  @FunctionalInterface
  interface PairSink {
    void add(int source, int target, int labelBits);
  }

  /** Takes {@link #bytes} from {@code address} on. */
  PairBuckets(Sampler sampler, Interleaving deal, int capacity, long address) {
    this.sampler = sampler;
    this.capacity = capacity;
    this.deal = deal;
    blocks = deal.blocks();
    height = deal.height();
    memory = PinnedMemory.segment(address, bytes(sampler, blocks, capacity));
    counts = new AtomicLongArray(Math.multiplyExact(blocks, blocks));
  }

  static int lists(Sampler sampler) {
    return sampler.isLabelled() ? 3 : 2;
  }

  static long bytes(Sampler sampler, int blocks, int capacity) {
    return (long) blocks * blocks * lists(sampler) * capacity * Integer.BYTES;
  }

  /** A window of random length gives each pair the chance that a {@link Tile} has as its weight. */
  static void pairsOf(Sequences drawn, int sequence, int window, Seed reaches, PairSink sink) {
    int[] places = drawn.places();
    int start = sequence * drawn.room();
    if (window == 0) {
      for (int at = start; at < start + Tile.INPUTS; at++) {
        sink.add(places[at], places[at + Tile.INPUTS], places[at + 2 * Tile.INPUTS]);
      }
      return;
    }
    int end = start + drawn.lengths()[sequence];
    for (int at = start; at < end; at++) {
      int reach = 1 + reaches.below(at - start, window);
      for (int other = Math.max(start, at - reach);
          other < Math.min(end, at + reach + 1);
          other++) {
        if (other != at) {
          sink.add(places[at], places[other], 0);
        }
      }
    }
  }

  void fill(Seed sequences, Seed reaches, long first, int count, Workers workers) {
    AtomicLong taken = new AtomicLong();
    workers.forEach(
        workers.threads(),
        (_, _) -> {
          Hand hand = new Hand();
          Sequences drawn = Sequences.roomFor(sampler, BATCH);
          for (long next; (next = taken.getAndAdd(BATCH)) < count; ) {
            sampler.draw(sequences, first + next, drawn);
            for (int i = 0; i < Math.min(BATCH, count - next); i++) {
              pairsOf(drawn, i, sampler.window(), reaches.child(first + next + i), hand);
            }
          }
          for (int bucket = 0; bucket < counts.length(); bucket++) {
            hand.empty(bucket);
          }
        });
  }

  long drawn(int bucket) {
    return counts.get(bucket);
  }

  int kept(int bucket) {
    return (int) Math.min(capacity, drawn(bucket));
  }

  long address(int bucket, int list) {
    return memory.address() + offset(bucket, list);
  }

  private long offset(int bucket, int list) {
    return ((long) bucket * lists(sampler) + list) * capacity * Integer.BYTES;
  }

  /** One worker's pairs on their way to the buckets. */
  private final class Hand implements PairSink {
    private final int room = Math.max(8, HELD_PAIRS / counts.length());
    private final int[] sizes = new int[counts.length()];
    private final int[][] held = new int[3][Math.multiplyExact(room, sizes.length)];

    @Override
    public void add(int source, int target, int labelBits) {
      int bucket = deal.block(source) * blocks + deal.block(target);
      int place = bucket * room + sizes[bucket]++;
      held[0][place] = height + deal.place(source);
      held[1][place] = deal.place(target);
      held[2][place] = labelBits;
      if (sizes[bucket] == room) {
        empty(bucket);
      }
    }

    void empty(int bucket) {
      long place = counts.getAndAdd(bucket, sizes[bucket]);
      int kept = Math.clamp(capacity - place, 0, sizes[bucket]);
      for (int list = 0; kept > 0 && list < lists(sampler); list++) {
        MemorySegment.copy(
            held[list],
            bucket * room,
            memory,
            JAVA_INT,
            offset(bucket, list) + place * Integer.BYTES,
            kept);
      }
      sizes[bucket] = 0;
    }
  }
}
