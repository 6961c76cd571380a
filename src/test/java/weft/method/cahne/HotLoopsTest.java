package weft.method.cahne;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import weft.method.Job;
import weft.method.TextCnn;
import weft.method.Trainer;
import weft.method.cahne.Cahne.Start;
import weft.method.cahne.Cahne.Variant;
import weft.network.Corpus;
import weft.network.Network;
import weft.testing.Cahnes;
import weft.testing.Cpu;
import weft.testing.Networks;
import weft.testing.Ran;

/** The CPU's loops before and after the compiler has had its turn. */
@Tag("vector-widths")
class HotLoopsTest {
  private static final int MOST_WARM_UPS = 5000;

  /** A step's few dozen operations each make a round of tasks. */
  private static final long MOST_BYTES_PER_STEP = 32 << 10;

  @Test
  void aCompiledStepAllocatesLittleWhateverTheGraph() {
    long small = bytesPerStep(300, 2000, MOST_BYTES_PER_STEP);
    long bound = small + 2048;
    assertThat(small).isLessThanOrEqualTo(MOST_BYTES_PER_STEP);
    // The two vocabularies take the encoder's two routes.
    assertThat(bytesPerStep(3000, 200, bound)).isLessThanOrEqualTo(bound);
  }

  @ParameterizedTest
  @EnumSource
  void theSeedAloneDecidesTheBytes(Variant variant) {
    // Enough for cut rows, several parts of a tall product and several pools.
    Network network = Networks.of(Networks.planted(1100, 100));
    Cahne method = Cahnes.of(variant, 21, variant == Variant.ATTENTION ? Trainer.AUTOMATIC : 3);
    float[] alone = fit(method, network, 1, 1);
    assertThat(fit(method, network, 2, 1)).isEqualTo(alone);
    assertThat(fit(method, network, 7, 1)).isEqualTo(alone);
    assertThat(fit(method, network, 1, 2)).isNotEqualTo(alone);
  }

  @Test
  void aColdJvmGivesTheBytesOfAWarmOne(@TempDir Path folder) throws Exception {
    assertThat(bytesPerStep(300, 2000, MOST_BYTES_PER_STEP))
        .as("a compiled step")
        .isLessThanOrEqualTo(MOST_BYTES_PER_STEP);
    assertThat(Ran.inChildJvm(folder, Map.of(), Cold.class).out())
        .containsExactly(Cold.fingerprint());
  }

  static final class Cold {
    private Cold() {}

    static void main() {
      System.out.println(fingerprint());
    }

    static String fingerprint() {
      Network network = Networks.of(Networks.planted(50, 40));
      return Arrays.toString(fit(Cahnes.of(Variant.ATTENTION, 12, 2), network, 1, 1));
    }
  }

  private static float[] fit(Cahne method, Network network, int threads, long seed) {
    try (Cpu cpu = new Cpu(threads)) {
      return method.fit(network, cpu.job(seed)).vectors().data().toArray(JAVA_FLOAT);
    }
  }

  /** Takes steps until one allocates at most {@code goal} bytes, or gives up. */
  private static long bytesPerStep(int nodes, int vocabulary, long goal) {
    Network network = Networks.of(Networks.planted(nodes, vocabulary));
    Cahne settings = Cahnes.of(Variant.ATTENTION, 64, 1, Start.RANDOM);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    try (Cpu cpu = new Cpu(1)) {
      Job job = cpu.job(1);
      Corpus corpus = network.corpus();
      TextCnn.Weights weights =
          TextCnn.Weights.zeros(cpu.ops, corpus.words().size(), settings.window(), 32);
      settings.start().write(corpus, network.graph(), job, weights);
      Neighbourhoods neighbourhoods = new Neighbourhoods(settings.context(), job);
      Runnable step =
          new TextHalf(settings, neighbourhoods, job, corpus, weights, cpu.ops.zeros(nodes, 32))
              .on(network.graph())
              .step();
      long bytes = Long.MAX_VALUE;
      for (int i = 0; i < MOST_WARM_UPS && bytes > goal; i++) {
        long before = threads.getCurrentThreadAllocatedBytes();
        step.run();
        bytes = threads.getCurrentThreadAllocatedBytes() - before;
      }
      return bytes;
    }
  }
}
