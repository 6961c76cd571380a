package weft.compute.cuda;

import static weft.compute.cuda.CudaMemory.allVectors;
import static weft.compute.cuda.CudaMemory.vectors;
import static weft.compute.cuda.Session.bits;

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
import weft.compute.cuda.Driver.Card;
import weft.compute.cuda.Session.Grid;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;
import weft.core.Workers;

/** Runs every operation on one NVIDIA card. */
public final class CudaBackend implements Backend {
  private final Card card;
  private final Workers workers;
  private final Session session;
  private final CudaMemory memory;
  private final CudaProducts products;
  private final StreamedProducts streamed;
  private final CudaTopK topK;

  /**
   * When dense products change their way. The checks set it to reach each way with small cases.
   *
   * @param blocksToFill the blocks that keep the card busy
   * @param flopsForBlas the smallest product that goes to cuBLAS, which is slow to load
   */
  public record Tuning(int blocksToFill, double flopsForBlas) {
    public static final Tuning LARGE_TILES = new Tuning(1, Double.POSITIVE_INFINITY);
    public static final Tuning CUBLAS = new Tuning(1, 0);

    public static Tuning of(Card card) {
      return new Tuning(2 * card.processors(), 2e10);
    }
  }

  public CudaBackend(Card card, Tuning tuning) {
    this(card, tuning, new Workers(1));
  }

  /** The workers, which stay the caller's to close, take the host's share of large copies. */
  public CudaBackend(Card card, Tuning tuning, Workers workers) {
    this.workers = workers;
    this.card = card;
    session = new Session(card);
    memory = new CudaMemory(session, workers);
    products = new CudaProducts(session, memory, tuning);
    streamed = new StreamedProducts(session, memory, products);
    topK = new CudaTopK(session, memory, products);
  }

  @Override
  public String description() {
    return card.description();
  }

  @Override
  public Capacity capacity() {
    return memory.space;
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
    return new CudaSparse(session, memory, entries);
  }

  @Override
  public void upload(Table source, Matrix target) {
    Shapes.is(target, source.rows(), source.columns());
    StridedMatrix to = live(target);
    long bytes = (long) source.columns() * Float.BYTES;
    memory.upload(source.data(), bytes, to.address(), to.rowBytes(), to.rows());
  }

  @Override
  public void download(Matrix source, Table target, int firstColumn) {
    Shapes.transfer(source, target, firstColumn);
    StridedMatrix from = live(source);
    if (from.rows() > 0) {
      memory.download(
          from.address(),
          from.rowBytes(),
          target.data().asSlice((long) firstColumn * Float.BYTES),
          (long) target.columns() * Float.BYTES,
          (long) from.columns() * Float.BYTES,
          from.rows());
    }
  }

  @Override
  public void copy(Matrix source, Matrix target) {
    Shapes.same(source, target);
    memory.copy(live(source).address(), live(target).address(), live(source).bytes());
  }

  @Override
  public void copyColumns(
      Matrix source, int firstSource, Matrix target, int firstTarget, int count) {
    Shapes.columns(source, target.rows(), firstSource, count);
    Shapes.columns(target, source.rows(), firstTarget, count);
    session.copyColumns(
        session.stream, live(source), firstSource, live(target), firstTarget, count);
  }

  @Override
  public void fillUniform(Matrix target, float radius, Seed seed) {
    StridedMatrix out = live(target);
    session.launch(
        "fill_uniform",
        Grid.ofThreads(allVectors(out)),
        out.address(),
        allVectors(out),
        out.columns(),
        vectors(out),
        bits(radius),
        seed.key());
  }

  @Override
  public void multiply(Sparse a, Matrix x, float beta, Matrix addend, Matrix out) {
    streamed.multiply((CudaSparse) a, live(x), beta, live(addend), live(out));
  }

  @Override
  public void multiply(Matrix a, Matrix b, float beta, Matrix out) {
    Shapes.product(a, b, false, out);
    streamed.multiply(live(a), live(b), false, beta, live(out));
  }

  @Override
  public void multiplyByTranspose(Matrix a, Matrix b, float beta, Matrix out) {
    Shapes.product(a, b, true, out);
    streamed.multiply(live(a), live(b), true, beta, live(out));
  }

  @Override
  public void transposeMultiply(Matrix a, Matrix b, Matrix out) {
    Shapes.transposeProduct(a, b, out);
    streamed.transposeMultiply(live(a), live(b), live(out));
  }

  @Override
  public void normalizeRows(Matrix matrix, float length) {
    StridedMatrix x = live(matrix);
    session.launch(
        "normalize_rows", Grid.ofWarps(x.rows()), x.address(), x.rows(), vectors(x), bits(length));
  }

  @Override
  public void multiplyByRatio(Matrix x, Matrix numerator, Matrix denominator) {
    Shapes.same(x, numerator, denominator);
    long vectors = allVectors(live(x));
    session.launch(
        "multiply_by_ratio",
        Grid.ofThreads(vectors),
        live(x).address(),
        live(numerator).address(),
        live(denominator).address(),
        vectors,
        bits(LEAST_FACTOR));
  }

  @Override
  public void positiveLog(Matrix x) {
    long vectors = allVectors(live(x));
    session.launch("positive_log", Grid.ofThreads(vectors), live(x).address(), vectors);
  }

  @Override
  public float[] pairDots(Matrix matrix, int[] left, int[] right) {
    Shapes.pairs(matrix, left, right);
    StridedMatrix x = live(matrix);
    // Scratch space, since validation calls this between steps and allocation stalls the card.
    long bytes = (long) left.length * Integer.BYTES;
    long lefts = memory.scratch(3 * bytes);
    long rights = lefts + bytes;
    long dots = rights + bytes;
    memory.upload(left, lefts);
    memory.upload(right, rights);
    session.launch(
        "pair_dots",
        Grid.ofWarps(left.length),
        x.address(),
        vectors(x),
        lefts,
        rights,
        left.length,
        dots);
    return memory.downloadFloats(dots, left.length);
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
    ((CudaSparse) windows).multiply(words, 1, bias, true, out);
  }

  @Override
  public void convolveAndActivate(Matrix pooled, Matrix kernel, Matrix bias, Matrix out) {
    int window = Shapes.convolution(pooled, kernel, bias, out);
    products.convolve(live(pooled), live(kernel), live(bias), window, live(out));
  }

  @Override
  public void activationBackward(Matrix activated, Matrix gradient) {
    Shapes.same(activated, gradient);
    long vectors = allVectors(live(gradient));
    session.launch(
        "activation_backward",
        Grid.ofThreads(vectors),
        live(activated).address(),
        live(gradient).address(),
        vectors);
  }

  @Override
  public PooledWindows pooledWindows(WordPlaces words, int window, Pooling pooling, int columns) {
    return switch (pooling) {
      case MEAN -> new CudaPooledWindows.Mean(session, memory, words, window, columns);
      case MAX -> new CudaPooledWindows.Max(this, session, memory, words, window, columns);
    };
  }

  @Override
  public Attention attention(Csr contexts) {
    return new CudaAttention(session, memory, contexts);
  }

  @Override
  public NegativeSampling negativeSampling(EdgeSamples samples, int columns) {
    return new CudaNegativeSampling(session, memory, samples, columns);
  }

  @Override
  public SampledSoftmax sampledSoftmax(Csr edges, int noise) {
    return new CudaSampledSoftmax(session, memory, edges, noise);
  }

  @Override
  public SkipGram skipGram(Plan plan) {
    return memory.space.isStreaming()
        ? new BlockSkipGram(session, memory, card, plan, workers)
        : new CudaSkipGram(session, memory, card, plan);
  }

  @Override
  public Sweep gaussianSweep(Csr links, float[] textShares) {
    return new CudaGaussianSweep(session, memory, links, textShares);
  }

  @Override
  public SquaredError squaredError(Csr targets) {
    return new CudaSquaredError(session, memory, targets);
  }

  @Override
  public void logisticSums(Matrix scores, Matrix bias, Matrix sums) {
    int parts = Shapes.logisticSums(scores, bias, sums);
    StridedMatrix z = live(scores);
    session.launch(
        "logistic_sums",
        Grid.ofThreads((long) parts * z.columns()),
        z.address(),
        z.rows(),
        z.columns(),
        z.stride(),
        live(bias).address(),
        SUMMED_ROWS,
        parts,
        live(sums).address());
  }

  @Override
  public Field mapField(Csr affinities, float coarseness) {
    return new CudaMapField(session, memory, affinities);
  }

  @Override
  public Mutual mutualAttention(Form form, int[] offsets, int[] sides) {
    return new CudaMutual(session, memory, form, offsets, sides);
  }

  @Override
  public Clock clock() {
    return new CudaClock(session, memory);
  }

  @Override
  public void adam(
      Matrix values, Matrix gradient, Matrix mean, Matrix square, float rate, Clock clock) {
    Shapes.same(values, gradient, mean, square);
    long vectors = allVectors(live(values));
    session.launch(
        "adam",
        Grid.ofThreads(vectors),
        live(values).address(),
        live(gradient).address(),
        live(mean).address(),
        live(square).address(),
        vectors,
        bits(rate),
        bits(Adam.MEAN_DECAY),
        bits(Adam.SQUARE_DECAY),
        bits(Adam.EPSILON),
        ((CudaClock) clock).address());
  }

  @Override
  public Runnable replayable(Runnable step) {
    // A streamed step allocates and waits, which no graph can hold.
    return memory.space.isStreaming() ? step : new ReplayedStep(session, memory.allocations, step);
  }

  @Override
  public void synchronize() {
    session.synchronize();
  }

  @Override
  public void close() {
    products.close();
    memory.close();
    session.close();
  }

  private StridedMatrix live(Matrix matrix) {
    return memory.allocations.live(matrix);
  }
}
