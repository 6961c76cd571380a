package weft.api;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import weft.compute.Capacity;
import weft.core.Bytes;
import weft.core.WeftException;
import weft.method.ContentGraph;
import weft.method.Extent;
import weft.method.Footprint;
import weft.method.Method;
import weft.method.Setting;

/** Decides, before a fit, whether it runs as it is, streams its tables or is refused. */
final class MemoryCheck {
  private static final long WORTH_A_NOTE = 1L << 30;

  /** Streaming is only slower, whereas an estimate that falls short would end the run. */
  private static final double STREAMING_MARGIN = 1.2;

  /** Indices are built on the heap, where about this share of them again lies as work space. */
  private static final double BUILDING_SHARE = 0.4;

  /** The links that a node gets for each neighbour that it picks: some pick each other. */
  private static final double LINKS_PER_PICK = 1.6;

  private final Capacity capacity;
  private final Listener listener;
  private final LongUnaryOperator hostFree;
  private boolean skipped;
  private boolean limited;

  /** A dataset's sizes, and the bytes that are free for it. */
  private record Room(Dataset data, Extent size, long host, long gpu) {}

  /** The host's free bytes are asked for with the bytes that are wanted. */
  MemoryCheck(Capacity capacity, Listener listener, LongUnaryOperator hostFree) {
    this.capacity = capacity;
    this.listener = listener;
    this.hostFree = hostFree;
  }

  void limitCard(long bytes) {
    WeftException.require(bytes > 0, "--gpu-memory must be more than nothing");
    if (capacity instanceof Capacity.Card card) {
      card.limitTo(bytes);
      limited = bytes < Long.MAX_VALUE;
    }
  }

  void skip() {
    skipped = true;
  }

  MemoryEstimate estimate(Dataset data, Training training) {
    return estimate(room(data, training), training);
  }

  /** Any streaming lasts as long as the current scope. */
  void admit(Dataset data, Training training) {
    training.check(data);
    Room room = room(data, training);
    MemoryEstimate estimate = estimate(room, training);
    if (!estimate.fits() && !skipped) {
      throw new WeftException(
          training.method() + " needs " + estimate + "; " + advice(room, training, estimate));
    }
    if (estimate.streams() && capacity instanceof Capacity.Card card) {
      listener.note(
          "memory: "
              + Bytes.text(estimate.gpuBytes())
              + " of tables leave too little room in the GPU's free "
              + Bytes.text(estimate.gpuFree())
              + ", so they pass through it in blocks, which is slower and takes "
              + estimate);
      card.stream();
    } else if (!estimate.fits() || estimate.hostBytes() + estimate.gpuBytes() >= WORTH_A_NOTE) {
      listener.note("memory: " + estimate);
    }
  }

  private Room room(Dataset data, Training training) {
    Extent size = Extent.of(data.network(), capacity.rowAlignment());
    long gpu = capacity instanceof Capacity.Card card ? card.free() : 0;
    long wanted = estimate(new Room(data, size, Long.MAX_VALUE, gpu), training).hostBytes();
    return new Room(data, size, hostFree.applyAsLong(wanted), gpu);
  }

  private MemoryEstimate estimate(Room room, Training training) {
    return estimate(room, training, capacity instanceof Capacity.Card);
  }

  private static MemoryEstimate estimate(Room room, Training training, boolean onCard) {
    Method method = training.methodFor(room.data.network());
    int picks = training.neighboursToLink(room.data);
    Extent size = room.size;
    Footprint need =
        picks == 0
            ? method.footprint(size)
            : method
                .footprint(size.withLinks(LINKS_PER_PICK * picks * size.nodes()))
                .or(ContentGraph.footprint(size));
    double beside = need.host() + BUILDING_SHARE * need.indices();
    Vectors old = training.warmStart();
    if (old != null) {
      // The model keeps its vectors both turned and unturned.
      beside += size.nodes() * old.dim() * Float.BYTES;
    }
    if (!onCard) {
      return new MemoryEstimate((long) (beside + need.onDevice()), room.host, 0, 0, false);
    }
    if (STREAMING_MARGIN * need.onDevice() > room.gpu
        && method instanceof Method.Streamable streamable) {
      double host = beside + need.onDevice() + streamable.streamingBytes(size);
      // Where only the card has room for the tables, it is worth a try without the margin.
      if (host <= room.host || need.onDevice() > room.gpu) {
        return new MemoryEstimate((long) host, room.host, (long) need.onDevice(), room.gpu, true);
      }
    }
    return new MemoryEstimate((long) beside, room.host, (long) need.onDevice(), room.gpu, false);
  }

  private String advice(Room room, Training training, MemoryEstimate estimate) {
    List<String> ways = new ArrayList<>();
    if (room.data.network().content().wordVectors() == null) {
      IntStream.rangeClosed(1, Setting.MOST_DIMENSIONS)
          .takeWhile(dim -> estimate(room, training.with("dim", dim)).fits())
          .max()
          .ifPresent(dim -> ways.add("lower --dim to " + dim));
    }
    if (limited && estimate.gpuBytes() > estimate.gpuFree()) {
      ways.add("raise --gpu-memory");
    }
    if (estimate.gpuBytes() > 0 && estimate(room, training, false).fits()) {
      ways.add("use --device cpu");
    }
    if (ways.isEmpty()) {
      ways.add("use a smaller network or free some memory");
    }
    return String.join(", ", ways) + ", or try anyway with --no-memory-check";
  }
}
