package weft.compute.cpu;

import static weft.compute.RowPieces.FIELDS;
import static weft.compute.RowPieces.WHOLE;
import static weft.compute.cpu.Lanes.MEMORY;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import weft.compute.GaussianOps;
import weft.compute.GaussianOps.Gaussians;
import weft.compute.RowPieces;
import weft.compute.cpu.GaussianLoops.Tables;
import weft.core.Csr;

/** The Gaussian sweep on the CPU. A row that is not cut keeps its sums in the first-level cache. */
final class CpuGaussianSweep implements GaussianOps.Sweep {
  private final CpuMemory memory;
  private final Gather gather;
  private final Csr links;
  private final float[] textShares;
  private final Gather.Plan plan;
  private final int[] counting;
  private final float[] ones;

  CpuGaussianSweep(CpuMemory memory, Gather gather, Csr links, float[] textShares) {
    GaussianOps.requireShapes(links, textShares);
    this.memory = memory;
    this.gather = gather;
    this.links = links;
    this.textShares = textShares;
    plan = Gather.Plan.of(links);
    counting = new int[plan.rows().slots()];
    Arrays.setAll(counting, slot -> slot);
    ones = new float[counting.length];
    Arrays.fill(ones, 1);
  }

  @Override
  public void run(Gaussians texts, Gaussians now, float rate, Gaussians next) {
    GaussianOps.requireShapes(links.rows(), links.columns(), texts, now, next);
    Pass pass = new Pass(texts, now, rate, next);
    int[] batches = plan.batches();
    gather.forRanges(
        plan.count(), (from, to, own) -> pass.sumPieces(batches[from], batches[to], own.worker));
    gather.forRanges(plan.rows().cutRows(), (from, to, own) -> pass.merge(from, to, own.worker));
  }

  private Tables tables(Gaussians gaussians) {
    return new Tables(
        memory.allocations.live(gaussians.means()).address(),
        memory.allocations.live(gaussians.variances()).address());
  }

  /** One run's addresses. After the cut rows' slots comes one for each worker. */
  private final class Pass {
    private final RowPieces rows = plan.rows();
    private final Tables texts;
    private final Tables now;
    private final float rate;
    private final Tables next;
    private final long rowBytes;
    private final long slotBytes;
    private final long zeros;
    private final long slots;

    Pass(Gaussians texts, Gaussians now, float rate, Gaussians next) {
      this.texts = tables(texts);
      this.now = tables(now);
      this.rate = rate;
      this.next = tables(next);
      rowBytes = memory.allocations.live(now.means()).rowBytes();
      slotBytes = GaussianLoops.SUM_ROWS * rowBytes;
      zeros = memory.zeros.atLeast(slotBytes);
      slots = memory.partialSums.atLeast((rows.slots() + gather.threads()) * slotBytes);
    }

    void sumPieces(int from, int to, int worker) {
      for (int piece = from; piece < to; piece++) {
        int row = rows.row(piece);
        int slot = rows.pieces()[FIELDS * piece + 3];
        long sums = slots + (slot == WHOLE ? rows.slots() + worker : slot) * slotBytes;
        MemorySegment.copy(MEMORY, zeros, MEMORY, sums, slotBytes);
        for (int link = rows.from(piece); link < rows.to(piece); link++) {
          long other = links.indices()[link] * rowBytes;
          GaussianLoops.addLink(now, row * rowBytes, other, links.values()[link], sums, rowBytes);
        }
        if (slot == WHOLE) {
          move(row, sums);
        }
      }
    }

    void merge(int from, int to, int worker) {
      int[] merges = rows.merges();
      long sums = slots + (rows.slots() + worker) * slotBytes;
      for (int at = FIELDS * from; at < FIELDS * to; at += FIELDS) {
        RowLoops.weightedSum(
            slots, slotBytes, counting, ones, merges[at + 1], merges[at + 2], zeros, 0, sums);
        move(merges[at], sums);
      }
    }

    private void move(int row, long sums) {
      GaussianLoops.move(texts, now, row * rowBytes, textShares[row], sums, rowBytes, rate, next);
    }
  }
}
