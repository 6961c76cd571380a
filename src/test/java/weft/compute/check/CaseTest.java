package weft.compute.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.util.OptionalDouble;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.compute.Backend;
import weft.compute.ConvolutionOps.PooledWindows;
import weft.compute.Matrix;
import weft.compute.SoftmaxOps.SampledSoftmax;
import weft.compute.TrainingOps.Attention;
import weft.compute.TrainingOps.NegativeSampling;
import weft.core.Seed;
import weft.core.Table;
import weft.testing.Cpu;

/** The table of cases is worth only the faults that it catches. */
class CaseTest {
  private static final float SLIGHTLY = 1.001f;

  @AutoClose private final Cpu cpu = new Cpu(1);

  /** The place counts the operation's arguments from 0; a matrix there is an output. */
  @ParameterizedTest
  @CsvSource({
    "FILL_UNIFORM, fillUniform, 1",
    "COPIES, copy, 1",
    "SPARSE_PRODUCT, multiply, 2",
    "DENSE_PRODUCT, multiply, 3",
    "PRODUCT_BY_TRANSPOSE, multiplyByTranspose, 2",
    "TRANSPOSE_PRODUCT, transposeMultiply, 2",
    "NORMALIZE_ROWS, normalizeRows, 1",
    "MEAN_POOL, poolAndActivate, 3",
    "MEAN_POOL, activationBackward, 1",
    "TEXT_CONVOLUTION, convolveAndActivate, 3",
    "TEXT_CONVOLUTION, multiplyByTranspose, 3",
    "MEAN_WINDOWS, forward, 1",
    "MEAN_WINDOWS, backward, 3",
    "MAX_WINDOWS, forward, 1",
    "MAX_WINDOWS, backward, 3",
    "SAMPLED_SOFTMAX, gradient, 4",
    "SAMPLED_SOFTMAX, gradient, 5",
    "COPY_COLUMNS, copyColumns, 2",
    "ATTENTION, forward, 1",
    "ATTENTION, backward, 2",
    "NEGATIVE_SAMPLING, gradient, 3",
    "ADAM, adam, 4"
  })
  void catchesAnErrorOfOneInAThousand(Case operation, String method, int place) {
    assertThat(
            operation
                .check(skewed(Backend.class, cpu.ops, "none", 0, 1), Size.TINY, Seed.of(0))
                .passed())
        .isTrue();
    assertThat(
            operation
                .check(
                    skewed(Backend.class, cpu.ops, method, place, SLIGHTLY), Size.TINY, Seed.of(0))
                .passed())
        .isFalse();
  }

  @Test
  void catchesNaN() {
    Backend broken = skewed(Backend.class, cpu.ops, "backward", 2, Float.NaN);
    Case.Errors errors = Case.ATTENTION.check(broken, Size.TINY, Seed.of(0));
    assertThat(new Case.Errors(0, OptionalDouble.empty()).worst(errors).passed()).isFalse();
  }

  /** Scales one float argument before each call of a method, or one matrix after it. */
  private <T> T skewed(Class<T> type, Object real, String name, int place, float factor) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (_, method, arguments) -> {
              boolean chosen = method.getName().equals(name);
              if (chosen && arguments[place] instanceof Float value) {
                arguments[place] = value * factor;
              }
              Object result = method.invoke(real, arguments);
              if (chosen && arguments[place] instanceof Matrix out) {
                Table right = cpu.ops.download(out);
                cpu.ops.upload(
                    Table.of(out.rows(), out.columns(), (r, c) -> factor * right.get(r, c)), out);
              }
              return result instanceof Attention
                      || result instanceof NegativeSampling
                      || result instanceof PooledWindows
                      || result instanceof SampledSoftmax
                  ? skewed(method.getReturnType(), result, name, place, factor)
                  : result;
            }));
  }
}
