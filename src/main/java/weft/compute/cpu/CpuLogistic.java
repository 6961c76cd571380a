package weft.compute.cpu;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static weft.compute.RegressionOps.SUMMED_ROWS;
import static weft.compute.cpu.Lanes.LANES;
import static weft.compute.cpu.Lanes.MEMORY;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import weft.compute.Shapes;
import weft.compute.StridedMatrix;

/** Takes the scores in strips one vector wide, so that each lane adds up a column. */
final class CpuLogistic {
  private CpuLogistic() {}

  static void run(Gather gather, StridedMatrix scores, StridedMatrix bias, StridedMatrix sums) {
    int parts = Shapes.logisticSums(scores, bias, sums);
    gather.forRanges(
        parts,
        (from, to, own) -> {
          for (int part = from; part < to; part++) {
            addUp(scores, bias, part, sums, own);
          }
        });
  }

  private static void addUp(
      StridedMatrix scores, StridedMatrix bias, int part, StridedMatrix sums, Scratch own) {
    long down = scores.rowBytes();
    int parts = sums.rows() / 2;
    int first = part * SUMMED_ROWS;
    int count = Math.min(SUMMED_ROWS, scores.rows() - first) * LANES;
    own.clear(count);
    float[] lanes = new float[LANES];
    for (int column = 0; column < scores.columns(); column += LANES) {
      // A weight of −1 scores a negative example, and one of 0 keeps the padding zero.
      Arrays.fill(lanes, 0);
      Arrays.fill(lanes, 0, Math.min(LANES, scores.columns() - column), -1);
      long strip = scores.at(first, column);
      ValueLoops.readStrip(strip, down, count, bias.at(0, column), lanes, own.dots, own.weights);
      ValueLoops.decay(own.dots, own.otherWeights, count);
      Arrays.fill(lanes, 0);
      ValueLoops.logisticSlopes(own.dots, own.otherWeights, own.weights, count, 0, lanes);
      ValueLoops.writeStrip(own.weights, count, strip, down, sums.at(parts + part, column));
      MemorySegment.copy(lanes, 0, MEMORY, JAVA_FLOAT_UNALIGNED, sums.at(part, column), LANES);
    }
  }
}
