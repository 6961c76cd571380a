package weft.compute.cpu;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static weft.compute.cpu.Lanes.MEMORY;

import java.lang.foreign.MemorySegment;
import weft.compute.Backend;
import weft.compute.Capacity;
import weft.compute.EdgeSamples;
import weft.compute.Matrix;
import weft.compute.Nearest;
import weft.compute.Scope;
import weft.compute.Shapes;
import weft.compute.Sparse;
import weft.compute.StridedMatrix;
import weft.compute.WordPlaces;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;
import weft.core.Workers;

/** Runs every operation on the CPU. All but skip-gram give the same bytes at any thread count. */
public final class CpuBackend implements Backend {
  private static final int ROWS_PER_TASK = 128;
  private static final long BYTES_PER_TASK = 1 << 16;

  private final Workers workers;
  private final CpuMemory memory = new CpuMemory();
  private final Gather gather;
  private final DenseProducts dense;
  private final CpuTopK topK;

  private record CpuSparse(Csr entries, Gather.Plan plan) implements Sparse {
    @Override
    public int rows() {
      return entries.rows();
    }

    @Override
    public int columns() {
      return entries.columns();
    }
  }

  @FunctionalInterface
  private interface SpanTask {
    void run(long offset, long bytes);
  }

  /** The workers stay the caller's to close. */
  public CpuBackend(Workers workers) {
    this.workers = workers;
    gather = new Gather(workers, memory);
    dense = new DenseProducts(workers, memory, gather);
    topK = new CpuTopK(workers, memory, dense);
  }

  @Override
  public String description() {
    return "cpu (" + Lanes.FLOATS.vectorBitSize() + "-bit vectors)";
  }

  @Override
  public Capacity capacity() {
    return new Capacity.Host(Lanes.ROW_ALIGNMENT, memory.usage);
  }

  @Override
  public Scope scope() {
    return memory.allocations.scope();
  }

  @Override
  public Matrix zeros(int rows, int columns) {
    return memory.matrix(rows, columns);
  }

  @Override
  public Sparse sparse(Csr entries) {
    Shapes.sparse(entries);
    return new CpuSparse(entries, Gather.Plan.of(entries));
  }

  @Override
  public void upload(Table source, Matrix target) {
    Shapes.is(target, source.rows(), source.columns());
    StridedMatrix to = live(target);
    long bytes = (long) source.columns() * Float.BYTES;
    workers.forItems(
        to.rows(),
        ROWS_PER_TASK,
        (row, _) -> MemorySegment.copy(source.data(), row * bytes, MEMORY, to.row(row), bytes));
  }

  @Override
  public void download(Matrix source, Table target, int firstColumn) {
    Shapes.transfer(source, target, firstColumn);
    StridedMatrix from = live(source);
    long bytes = (long) from.columns() * Float.BYTES;
    workers.forItems(
        from.rows(),
        ROWS_PER_TASK,
        (row, _) -> {
          long place = ((long) row * target.columns() + firstColumn) * Float.BYTES;
          MemorySegment.copy(MEMORY, from.row(row), target.data(), place, bytes);
        });
  }

  @Override
  public void copy(Matrix source, Matrix target) {
    Shapes.same(source, target);
    long from = live(source).address();
    long to = live(target).address();
    forSpans(source, (at, bytes) -> MemorySegment.copy(MEMORY, from + at, MEMORY, to + at, bytes));
  }

  @Override
  public void copyColumns(
      Matrix source, int firstSource, Matrix target, int firstTarget, int count) {
    Shapes.columns(source, target.rows(), firstSource, count);
    Shapes.columns(target, source.rows(), firstTarget, count);
    StridedMatrix from = live(source);
    StridedMatrix to = live(target);
    long bytes = (long) count * Float.BYTES;
    workers.forItems(
        to.rows(),
        ROWS_PER_TASK,
        (row, _) ->
            MemorySegment.copy(
                MEMORY, from.at(row, firstSource), MEMORY, to.at(row, firstTarget), bytes));
  }

  @Override
  public void fillUniform(Matrix target, float radius, Seed seed) {
    StridedMatrix matrix = live(target);
    workers.forItems(
        matrix.rows(),
        ROWS_PER_TASK,
        (row, _) -> {
          for (int column = 0; column < matrix.columns(); column++) {
            float value = radius * (2 * seed.uniform((long) row * matrix.columns() + column) - 1);
            MEMORY.set(JAVA_FLOAT_UNALIGNED, matrix.row(row) + (long) column * Float.BYTES, value);
          }
        });
  }

  @Override
  public void multiply(Sparse a, Matrix x, float beta, Matrix addend, Matrix out) {
    sparseProduct(a, x, beta, addend, false, out);
  }

  @Override
  public void multiply(Matrix a, Matrix b, float beta, Matrix out) {
    Shapes.product(a, b, false, out);
    dense.multiply(live(a), live(b), false, 1, beta, live(out), false, live(out));
  }

  @Override
  public void multiplyByTranspose(Matrix a, Matrix b, float beta, Matrix out) {
    Shapes.product(a, b, true, out);
    dense.multiply(live(a), live(b), true, 1, beta, live(out), false, live(out));
  }

  @Override
  public void transposeMultiply(Matrix a, Matrix b, Matrix out) {
    Shapes.transposeProduct(a, b, out);
    dense.transposeMultiply(live(a), live(b), live(out));
  }

  @Override
  public void normalizeRows(Matrix matrix, float length) {
    StridedMatrix x = live(matrix);
    gather.forRanges(
        x.rows(),
        (from, to, own) -> {
          own.scoreSquares(x, from, to);
          for (int row = from; row < to; row++) {
            float square = own.dots[row - from];
            float scale = square == 0 ? 0 : length / (float) Math.sqrt(square);
            RowLoops.weightedSum(
                x.address(),
                x.rowBytes(),
                own.right,
                own.weights,
                0,
                0,
                x.row(row),
                scale,
                x.row(row));
          }
        });
  }

  @Override
  public void multiplyByRatio(Matrix x, Matrix numerator, Matrix denominator) {
    Shapes.same(x, numerator, denominator);
    long values = live(x).address();
    long above = live(numerator).address();
    long below = live(denominator).address();
    forSpans(
        x, (at, bytes) -> ValueLoops.multiplyByRatio(values + at, above + at, below + at, bytes));
  }

  @Override
  public void positiveLog(Matrix x) {
    long values = live(x).address();
    forSpans(x, (at, bytes) -> ValueLoops.positiveLog(values + at, bytes));
  }

  @Override
  public float[] pairDots(Matrix matrix, int[] left, int[] right) {
    Shapes.pairs(matrix, left, right);
    StridedMatrix x = live(matrix);
    float[] dots = new float[left.length];
    gather.forRanges(
        dots.length,
        (from, to, own) -> {
          own.clear(to - from);
          for (int pair = from; pair < to; pair++) {
            own.add(left[pair], right[pair]);
          }
          own.score(x.address(), x.address(), x.rowBytes());
          System.arraycopy(own.dots, 0, dots, from, to - from);
        });
    return dots;
  }

  @Override
  public Nearest topK(Matrix queries, Matrix base, int k, Csr excluded) {
    Nearest best = Nearest.roomFor(queries, base, k, excluded);
    topK.find(live(queries), live(base), excluded, best);
    return best;
  }

  @Override
  public int[] countAbove(Matrix queries, Matrix base, float[] bars, Csr excluded) {
    Shapes.count(queries, base, bars, excluded);
    return topK.count(live(queries), live(base), excluded, bars);
  }

  @Override
  public void poolAndActivate(Sparse windows, Matrix words, Matrix bias, Matrix out) {
    sparseProduct(windows, words, 1, bias, true, out);
  }

  @Override
  public void convolveAndActivate(Matrix pooled, Matrix kernel, Matrix bias, Matrix out) {
    int window = Shapes.convolution(pooled, kernel, bias, out);
    dense.multiply(live(pooled), live(kernel), false, window, 1, live(bias), true, live(out));
  }

  @Override
  public void activationBackward(Matrix activated, Matrix gradient) {
    Shapes.same(activated, gradient);
    long y = live(activated).address();
    long g = live(gradient).address();
    forSpans(gradient, (at, bytes) -> ValueLoops.tanhBackward(y + at, g + at, bytes));
  }

  @Override
  public PooledWindows pooledWindows(WordPlaces words, int window, Pooling pooling, int columns) {
    return switch (pooling) {
      case MEAN -> new CpuPooledWindows.Mean(memory, gather, words, window, columns);
      case MAX -> new CpuPooledWindows.Max(this, memory, gather, words, window, columns);
    };
  }

  @Override
  public Attention attention(Csr contexts) {
    return new CpuAttention(memory, gather, contexts);
  }

  @Override
  public NegativeSampling negativeSampling(EdgeSamples samples, int columns) {
    return new CpuNegativeSampling(this, memory, gather, samples, columns);
  }

  @Override
  public SampledSoftmax sampledSoftmax(Csr edges, int noise) {
    return new CpuSampledSoftmax(this, memory, gather, edges, noise);
  }

  @Override
  public SkipGram skipGram(Plan plan) {
    return new CpuSkipGram(workers, memory, plan);
  }

  @Override
  public Sweep gaussianSweep(Csr links, float[] textShares) {
    return new CpuGaussianSweep(memory, gather, links, textShares);
  }

  @Override
  public SquaredError squaredError(Csr targets) {
    return new CpuSquaredError(memory, gather, targets);
  }

  @Override
  public void logisticSums(Matrix scores, Matrix bias, Matrix sums) {
    CpuLogistic.run(gather, live(scores), live(bias), live(sums));
  }

  @Override
  public Field mapField(Csr affinities, float coarseness) {
    return new CpuMapField(workers, affinities, coarseness);
  }

  @Override
  public Mutual mutualAttention(Form form, int[] offsets, int[] sides) {
    return new CpuMutual(memory, gather, form, offsets, sides);
  }

  @Override
  public Clock clock() {
    return new CpuClock();
  }

  @Override
  public void adam(
      Matrix values, Matrix gradient, Matrix mean, Matrix square, float rate, Clock clock) {
    Shapes.same(values, gradient, mean, square);
    long x = live(values).address();
    long g = live(gradient).address();
    long m = live(mean).address();
    long v = live(square).address();
    int step = ((CpuClock) clock).steps;
    double squareBias = Math.sqrt(1 - StrictMath.pow(Adam.SQUARE_DECAY, step));
    float stepRate = (float) (rate * squareBias / (1 - StrictMath.pow(Adam.MEAN_DECAY, step)));
    float epsilon = (float) (Adam.EPSILON * squareBias);
    forSpans(
        values,
        (at, bytes) -> ValueLoops.adam(x + at, g + at, m + at, v + at, bytes, stepRate, epsilon));
  }

  @Override
  public Runnable replayable(Runnable step) {
    return step;
  }

  @Override
  public void synchronize() {}

  @Override
  public void close() {
    memory.close();
  }

  private void sparseProduct(
      Sparse a, Matrix x, float beta, Matrix addend, boolean activate, Matrix out) {
    Shapes.sparseProduct(a, x, addend, out);
    CpuSparse sparse = (CpuSparse) a;
    int[] rows = sparse.entries.indices();
    float[] weights = sparse.entries.values();
    long table = live(x).address();
    long rowBytes = live(x).rowBytes();
    Gather.Terms terms =
        (_, from, to, start, scale, sum, _) ->
            RowLoops.weightedSum(table, rowBytes, rows, weights, from, to, start, scale, sum);
    gather.run(sparse.plan, terms, beta, live(addend), activate, live(out));
  }

  private void forSpans(Matrix shape, SpanTask task) {
    long bytes = live(shape).bytes();
    workers.forEach(
        Math.toIntExact(Math.ceilDiv(bytes, BYTES_PER_TASK)),
        (span, _) -> {
          long offset = span * BYTES_PER_TASK;
          task.run(offset, Math.min(BYTES_PER_TASK, bytes - offset));
        });
  }

  private StridedMatrix live(Matrix matrix) {
    return memory.allocations.live(matrix);
  }
}
