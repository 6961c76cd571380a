package weft.compute.check;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import weft.compute.Backend;
import weft.compute.Scope;
import weft.core.Seed;

/** Every operation of a back end, as a case that can be checked or timed. */
@SuppressWarnings("ImmutableEnumChecker") // The set-ups are references to static methods.
public enum Case {
  FILL_UNIFORM(AlgebraCases::fillUniform),
  COPIES(AlgebraCases::copies),
  COPY_COLUMNS(AlgebraCases::copyColumns),
  SPARSE_PRODUCT(AlgebraCases::sparseProduct),
  DENSE_PRODUCT(AlgebraCases::denseProduct),
  PRODUCT_BY_TRANSPOSE(AlgebraCases::productByTranspose),
  TRANSPOSE_PRODUCT(AlgebraCases::transposeProduct),
  NORMALIZE_ROWS(AlgebraCases::normalizeRows),
  MULTIPLY_BY_RATIO(AlgebraCases::multiplyByRatio),
  POSITIVE_LOG(AlgebraCases::positiveLog),
  PAIR_DOTS(AlgebraCases::pairDots),
  TOP_K(AlgebraCases::topK),
  COUNT_ABOVE(AlgebraCases::countAbove),
  MEAN_POOL(TrainingCases::meanPool),
  TEXT_CONVOLUTION(TrainingCases::textConvolution),
  MEAN_WINDOWS(ConvolutionCases::meanWindows),
  MAX_WINDOWS(ConvolutionCases::maxWindows),
  ATTENTION(TrainingCases::attention),
  NEGATIVE_SAMPLING(TrainingCases::negativeSampling),
  SAMPLED_SOFTMAX(SoftmaxCases::sampledSoftmax),
  ADAM(TrainingCases::adam),
  GAUSSIAN_SWEEP(GaussianCases::sweep),
  SQUARED_ERROR(RegressionCases::squaredError),
  LOGISTIC_SUMS(RegressionCases::logisticSums),
  MAP_FORCES(MapCases::forces),
  MUTUAL_TANH(MutualCases::tanh),
  MUTUAL_SOFTMAX(MutualCases::softmax),
  SKIP_GRAM_WALKS(SkipGramCases::walks),
  SKIP_GRAM_TEXTS(SkipGramCases::texts),
  SKIP_GRAM_PAIRS(SkipGramCases::pairs),
  SKIP_GRAM_LABELS(SkipGramCases::labelledPairs);

  /** The cases whose way through a card depends on its tuning. */
  public static final List<Case> DENSE =
      List.of(DENSE_PRODUCT, PRODUCT_BY_TRANSPOSE, TRANSPOSE_PRODUCT, TOP_K, TEXT_CONVOLUTION);

  /** Room for float32 rounding, and too little for tf32 or a dropped term. */
  public static final double TOLERANCE = 5e-5;

  private static final long WARM_UP_NANOS = 1_000_000_000;
  private static final long SAMPLE_NANOS = 20_000_000;
  private static final int SAMPLES = 9;

  private final Consumer<Trial> setUp;

  /** The largest relative errors: against the reference loops, and against finite differences. */
  public record Errors(double parity, OptionalDouble gradient) {
    public boolean passed() {
      return parity <= TOLERANCE && gradient.orElse(0) <= TOLERANCE;
    }

    public Errors worst(Errors other) {
      return new Errors(
          Math.max(parity, other.parity),
          DoubleStream.concat(gradient.stream(), other.gradient.stream()).max());
    }
  }

  /** The median time of one run. The bytes count each gathered row, cached or not. */
  public record Timing(double seconds, double flops, double bytes) {}

  Case(Consumer<Trial> setUp) {
    this.setUp = setUp;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public Errors check(Backend backend, Size size, Seed seed) {
    try (Scope _ = backend.scope()) {
      Trial trial = prepare(backend, size, seed);
      repeat(trial, Trial.RUNS);
      return new Errors(largest(trial.parityErrors).orElseThrow(), largest(trial.gradientErrors));
    }
  }

  /** A quicker {@link #check}, without the finite differences where loops cover the gradients. */
  public boolean agrees(Backend backend, Size size, Seed seed) {
    try (Scope _ = backend.scope()) {
      Trial trial = prepare(backend, size, seed);
      repeat(trial, Trial.RUNS);
      OptionalDouble gradient = largest(trial.needsDifferences ? trial.gradientErrors : List.of());
      return new Errors(largest(trial.parityErrors).orElseThrow(), gradient).passed();
    }
  }

  public Timing time(Backend backend, Size size, Seed seed) {
    try (Scope _ = backend.scope()) {
      Trial trial = prepare(backend, size, seed);
      long nanos = repeat(trial, 1);
      for (long spent = nanos; spent < WARM_UP_NANOS; spent += nanos) {
        nanos = repeat(trial, 1);
      }
      int runs = Math.clamp(SAMPLE_NANOS / nanos, 1, 10_000);
      double[] seconds = new double[SAMPLES];
      Arrays.setAll(seconds, _ -> repeat(trial, runs) / 1e9 / runs);
      Arrays.sort(seconds);
      return new Timing(seconds[SAMPLES / 2], trial.flops, trial.bytes);
    }
  }

  private Trial prepare(Backend backend, Size size, Seed seed) {
    Trial trial = new Trial(backend, size, seed.child(name()));
    setUp.accept(trial);
    return trial;
  }

  /** Returns the nanoseconds taken, at least one. */
  private static long repeat(Trial trial, int runs) {
    long start = System.nanoTime();
    for (int run = 0; run < runs; run++) {
      trial.work.run();
    }
    trial.backend.synchronize();
    return Math.max(1, System.nanoTime() - start);
  }

  private static OptionalDouble largest(List<DoubleSupplier> errors) {
    return errors.stream().mapToDouble(DoubleSupplier::getAsDouble).max();
  }
}
