package weft.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import weft.method.Recipe;
import weft.method.catalog.Methods;
import weft.network.Generator;
import weft.testing.Cpu;

class MemoryCheckTest {
  private static final long FREE = 20 << 20;
  private static final Training WIDE = Training.of("deepwalk").with("dim", 1024);

  @AutoClose private final Weft weft = Weft.open("cpu", 1, Listener.SILENT);
  @AutoClose private final Cpu cpu = new Cpu(1);

  private final Dataset data =
      weft.load(new Generator(new Generator.Settings(5000, 10_000, 1, 50, 3, 1)));
  private final List<String> notes = new ArrayList<>();
  private final MemoryCheck check =
      new MemoryCheck(
          cpu.ops.capacity(),
          new Listener() {
            @Override
            public void note(String line) {
              notes.add(line);
            }
          },
          _ -> FREE);

  @Test
  void aRefusalNamesTheLargestLengthThatFits() {
    String message = catchThrowable(() -> check.admit(data, WIDE)).getMessage();
    assertThat(message)
        .matches(
            "deepwalk needs about 59.\\d MiB on the host \\(20.0 MiB free\\); lower --dim to \\d+, .*");
    int dim = Integer.parseInt(message.replaceAll(".*--dim to (\\d+).*", "$1"));
    assertThat(check.estimate(data, WIDE.with("dim", dim + 1)).fits()).isFalse();
    check.admit(data, WIDE.with("dim", dim));
    assertThat(notes).isEmpty();
  }

  @Test
  void everyMethodIsRefusedWithAdvice() {
    MemoryCheck full = new MemoryCheck(cpu.ops.capacity(), Listener.SILENT, _ -> 1000);
    for (Recipe recipe : Methods.ALL) {
      assertThat(catchThrowable(() -> full.admit(data, Training.of(recipe.name()))))
          .hasMessageContainingAll(recipe.name() + " needs about", "use a smaller network");
    }
  }

  @Test
  void theCheckCanBeSkipped() {
    check.skip();
    check.admit(data, WIDE);
    assertThat(notes).singleElement().asString().startsWith("memory: about 59.");
  }

  @Test
  void theApiEstimatesWithoutTraining() {
    MemoryEstimate estimate = weft.estimate(data, WIDE);
    assertThat(estimate.hostBytes()).isBetween(3L * 5000 * 4096, 4L * 5000 * 4096);
    assertThat(estimate.gpuBytes()).isZero();
    assertThat(estimate.fits()).isTrue();
  }
}
