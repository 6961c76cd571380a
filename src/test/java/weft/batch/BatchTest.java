package weft.batch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import weft.api.Dataset;
import weft.api.Input;
import weft.api.Listener;
import weft.api.Training;
import weft.api.Weft;
import weft.core.WeftException;

class BatchTest {
  @TempDir Path folder;

  @Test
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void devicesWorkAtOnceOnOneCopyOfTheDataset() throws IOException {
    Phaser bothAreWorking = new Phaser(2);
    Set<Dataset> datasets = ConcurrentHashMap.newKeySet();
    Batch batch =
        new Batch(
            plan(
                (_, data, _, _) -> {
                  datasets.add(data);
                  bothAreWorking.arriveAndAwaitAdvance();
                }),
            null,
            _ -> {});
    batch.run(List.of(BatchTest::cpu, BatchTest::cpu));
    assertThat(batch.results().with(Outcome.Status.DONE).rows()).hasSize(2);
    assertThat(datasets).hasSize(1);
  }

  @Test
  void aDeviceThatWillNotOpenLeavesItsShareToTheRest() throws IOException {
    List<String> log = new ArrayList<>();
    Batch batch = new Batch(plan((_, _, _, _) -> {}), null, log::add);
    Supplier<Weft> busy =
        () -> {
          throw new WeftException("it is busy");
        };
    batch.run(List.of(busy, BatchTest::cpu));
    assertThat(batch.results().with(Outcome.Status.DONE).rows()).hasSize(2);
    assertThat(log).endsWith("a device dropped out: it is busy");
  }

  private static Weft cpu() {
    return Weft.open("cpu", 1, Listener.SILENT);
  }

  private Plan plan(Step.Maker maker) throws IOException {
    Input input = new Input().edges(Files.writeString(folder.resolve("e"), "a b\nb c\nc a\nc d\n"));
    Step step = new Step.Product("watch", _ -> folder, maker);
    List<Plan.Run> runs =
        LongStream.of(1, 2)
            .mapToObj(seed -> Training.of("grarep").with("dim", 4).withSeed(seed))
            .map(training -> new Plan.Run("tiny", "grarep", training, step))
            .toList();
    return new Plan(List.of(new Plan.Source("tiny", input, runs)));
  }
}
