package weft.method;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Sparse;
import weft.core.Csr;
import weft.core.Seed;
import weft.testing.Cpu;
import weft.testing.Dense;

class RandomizedSvdTest {
  @AutoClose private final Cpu cpu = new Cpu(2);
  private final Backend ops = cpu.ops;

  @ParameterizedTest(name = "{0} x {1} of rank {2}, {3} wanted")
  @CsvSource({
    "150, 40, 40, 8",
    "40, 150, 40, 8",
    "90, 60, 3, 8",
    "60, 90, 3, 8",
    "90, 60, 1, 40",
    "5, 50, 5, 8",
    "50, 5, 5, 8",
    "1, 1, 1, 2",
    "30, 20, 0, 4"
  })
  void matchesTheExactDecomposition(int rows, int columns, int rank, int wanted) {
    Random random = new Random(rows + rank);
    RealMatrix a = MatrixUtils.createRealMatrix(rows, columns);
    for (int k = 0; k < rank; k++) {
      a =
          a.add(
              unit(rows, random)
                  .outerProduct(unit(columns, random))
                  .scalarMultiply(Math.pow(0.75, k)));
    }
    SingularValueDecomposition exact = new SingularValueDecomposition(a);

    Matrix out = ops.zeros(columns, wanted);
    Operator stored = Operators.of(ops, Dense.upload(ops, a.getData()));
    double[] values = RandomizedSvd.rightVectors(ops, stored, 2, Seed.of(1), out);
    RealMatrix vectors = MatrixUtils.createRealMatrix(Dense.download(ops, out));
    for (int k = 0; k < wanted; k++) {
      RealVector vector = vectors.getColumnVector(k);
      if (k < rank) {
        assertThat(values[k]).isCloseTo(exact.getSingularValues()[k], withinPercentage(0.1));
        assertThat(vector.getNorm()).isCloseTo(1, within(1e-3));
        assertThat(Math.abs(vector.cosine(exact.getV().getColumnVector(k)))).isGreaterThan(0.999);
      } else {
        assertThat(values[k]).isZero();
        assertThat(vector.getNorm()).isZero();
      }
    }
  }

  /** Long float32 sums of equal terms round the same way each time, which tests the ridge. */
  @ParameterizedTest
  @CsvSource({"300, 2, 8", "3000, 2, 8", "3000, 3, 128", "50000, 2, 8", "50000, 5, 32"})
  void findsTheRankOfAFewRowsRepeatedOften(int size, int kinds, int wanted) {
    // Row i is the indicator of the columns of its kind: kinds equal singular values.
    Csr kindOf = Csr.diagonal(size, _ -> 1);
    Csr members =
        new Csr(
            kinds,
            kindOf.offsets(),
            IntStream.range(0, size).map(i -> i % kinds).toArray(),
            kindOf.values());
    Sparse spread = ops.sparse(members);
    Sparse collect = ops.sparse(members.transpose());
    Operator.Product product =
        (x, out) -> {
          Matrix sums = ops.zeros(kinds, x.columns());
          ops.multiply(collect, x, sums);
          ops.multiply(spread, sums, out);
        };
    Operator blocks = new Operator(size, size, product, product);
    double[] values =
        RandomizedSvd.rightVectors(ops, blocks, 1, Seed.of(1), ops.zeros(size, wanted));
    for (int k = 0; k < wanted; k++) {
      double value = (double) size / kinds;
      assertThat(values[k]).isCloseTo(k < kinds ? value : 0, within(0.01 * value));
    }
  }

  @Test
  void centringLeavesEmptyRowsAtZero() {
    Operator centred =
        Operators.centred(ops, Dense.sparse(new double[][] {{1, 0}, {0, 0}, {3, 4}}));
    Matrix out = ops.zeros(3, 2);
    centred.forward().apply(Dense.upload(ops, new double[][] {{1, 0}, {0, 1}}), out);
    assertThat(
            Dense.relativeError(
                Dense.download(ops, out), new double[][] {{-1, -2}, {0, 0}, {1, 2}}))
        .isZero();
    Matrix gram = ops.zeros(2, 2);
    centred.backward().apply(out, gram);
    assertThat(Dense.download(ops, gram)).isDeepEqualTo(new double[][] {{2, 4}, {4, 8}});
  }

  private static RealVector unit(int length, Random random) {
    return MatrixUtils.createRealVector(Dense.random(1, length, 1, random)[0]).unitVector();
  }
}
