package weft.compute.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.core.Seed;
import weft.core.Table;

/** What a case fills in: its operands, the work to run, and what must hold afterwards. */
final class Trial {
  /** A check runs the work this often, so that a device both runs it and replays it. */
  static final int RUNS = 3;

  private static final double NUDGE = 1e-5;
  private static final int DIRECTIONS = 3;

  final Backend backend;
  final int rows;
  final int columns;
  final List<DoubleSupplier> parityErrors = new ArrayList<>();
  final List<DoubleSupplier> gradientErrors = new ArrayList<>();

  /** Whether only finite differences check some gradient, so that no check may skip them. */
  boolean needsDifferences;

  Runnable work = () -> {};
  double flops;
  double bytes;

  private final Seed seed;
  private int draws;

  Trial(Backend backend, Size size, Seed seed) {
    this.backend = backend;
    this.rows = size.rows();
    this.columns = size.columns();
    this.seed = seed;
  }

  double cells() {
    return (double) rows * columns;
  }

  /** A product's third dimension. It differs from an odd width, so that a swap of the two shows. */
  int innerSize() {
    return columns % 2 == 0 ? columns : columns + 4;
  }

  Seed nextSeed() {
    return seed.child(draws++);
  }

  /** Outputs are random too, which exposes a value that is not written. */
  Operand random(int height, int width, double radius) {
    Seed values = nextSeed();
    Matrix matrix = backend.zeros(height, width);
    backend.fillUniform(matrix, (float) radius, values);
    return new Operand(matrix, (float) radius, values);
  }

  Operand random(int height, int width) {
    return random(height, width, 1);
  }

  /** Rows of about unit length, whose dot products neither vanish nor saturate. */
  Operand nodeVectors() {
    return random(rows, columns, Math.sqrt(3.0 / columns));
  }

  /** The work, with its arithmetic and the values that it must move if nothing stays in cache. */
  void run(double arithmetic, double values, Runnable step) {
    runUnreplayed(arithmetic, values, backend.replayable(step));
  }

  void runUnreplayed(double arithmetic, double values, Runnable step) {
    flops = arithmetic;
    bytes = values * Float.BYTES;
    work = step;
  }

  void expect(Operand actual, Supplier<double[][]> expected) {
    expect(() -> download(actual.matrix), expected);
    // A row's dot product with itself takes in the padding, which must have stayed zero.
    int[] all = IntStream.range(0, actual.matrix.rows()).toArray();
    expect(
        () -> Reference.row(backend.pairDots(actual.matrix, all, all)),
        () -> Reference.pairDots(download(actual.matrix), all, all));
  }

  void expect(Supplier<double[][]> actual, Supplier<double[][]> expected) {
    parityErrors.add(() -> Reference.relativeError(actual.get(), expected.get()));
  }

  /** Compares slopes along random directions with central differences of {@code loss}. */
  void expectGradient(Operand at, Operand gradient, DoubleSupplier loss) {
    expectGradient(at, () -> download(gradient.matrix), loss);
  }

  void expectGradient(Operand at, Supplier<double[][]> gradient, DoubleSupplier loss) {
    for (int i = 0; i < DIRECTIONS; i++) {
      Seed direction = nextSeed();
      gradientErrors.add(() -> slopeError(at.values(), gradient.get(), loss, direction));
    }
  }

  double[][] download(Matrix matrix) {
    Table table = backend.download(matrix);
    return Reference.table(table.rows(), table.columns(), table::get);
  }

  private static double slopeError(
      double[][] at, double[][] gradient, DoubleSupplier loss, Seed seed) {
    double[][] direction = Reference.uniform(at.length, at[0].length, 1, seed);
    double[][] start = at.clone();
    double[] losses = new double[2];
    for (int side = 0; side < 2; side++) {
      double[][] moved = Reference.add(start, side == 0 ? NUDGE : -NUDGE, direction);
      Arrays.setAll(at, row -> moved[row]);
      losses[side] = loss.getAsDouble();
    }
    Arrays.setAll(at, row -> start[row]);
    double measured = (losses[0] - losses[1]) / (2 * NUDGE);
    // The gradient's length is the size of a typical slope; one slope alone may be near zero.
    double typical = Math.sqrt(Reference.dot(gradient, gradient));
    return Math.abs(Reference.dot(gradient, direction) - measured) / Math.max(typical, NUDGE);
  }
}
