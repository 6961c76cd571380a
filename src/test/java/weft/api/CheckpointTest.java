package weft.api;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.core.WeftException;
import weft.network.Generator;

class CheckpointTest {
  private static final Training CAHNE = Training.of("cahne-a").with("dim", 8).with("steps", 6);

  @TempDir Path folder;
  private final List<String> notes = new ArrayList<>();
  private long networkSeed = 1;
  private int events;

  @ParameterizedTest
  @CsvSource({"cahne-a, 9", "line, 70", "geld, 50", "weave, 1", "grarep, 1"})
  void cancelledRunsAddUpToTheSameFiles(String method, int eventsPerRun) {
    Training training = Training.of(method).with("dim", 8);
    training = method.equals("geld") ? training.with("passes", 1) : training;
    training = method.equals("line") ? training.with("samples", 50) : training;
    assertThat(train(training, "unbroken", Integer.MAX_VALUE, _ -> {})).isTrue();
    int runs = 1;
    // A resumed run hears of the stages that it skips, so each gets a little longer.
    while (!train(training, "broken", eventsPerRun + runs, _ -> {})) {
      assertThat(folder.resolve("broken")).doesNotExist();
      runs++;
    }
    assertThat(runs).isGreaterThan(1);
    assertThat(notes).anyMatch(note -> note.startsWith("resuming from"));
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("broken", "unbroken");
    // It has the checksum of every other file, the loss curves' among them.
    assertThat(folder.resolve("broken/model.json"))
        .hasSameBinaryContentAs(folder.resolve("unbroken/model.json"));
  }

  @Test
  void anotherRunsCheckpointIsNeitherUsedNorLost() throws IOException {
    assertThat(train(CAHNE, "model", 5, _ -> {})).isFalse();
    Path checkpoint = folder.resolve("model.checkpoint");
    byte[] saved = Files.readAllBytes(checkpoint);
    assertRefused(CAHNE.withSeed(2), "different --seed (1, not 2)");
    assertRefused(CAHNE.with("steps", 7), "different --steps (6, not 7)");
    assertRefused(Training.of("lsa"), "different --method (cahne-a, not lsa)");
    assertThat(train(CAHNE, "old", Integer.MAX_VALUE, _ -> {})).isTrue();
    assertRefused(CAHNE.withWarmStart(Model.open(folder.resolve("old"))), "different --warm-start");
    networkSeed = 2;
    assertRefused(CAHNE, "different input");
    assertThat(checkpoint).hasBinaryContent(saved);

    Files.write(checkpoint, new byte[1], APPEND);
    assertRefused(CAHNE, "is damaged");
    assertThat(train(CAHNE, "model", Integer.MAX_VALUE, Destination::discardCheckpoint)).isTrue();
  }

  @Test
  void aFolderWithTheCheckpointsNameIsLeftAlone() throws IOException {
    Path own = Files.createDirectory(folder.resolve("model.checkpoint"));
    for (Consumer<Destination> first :
        List.<Consumer<Destination>>of(_ -> {}, Destination::discardCheckpoint)) {
      assertThatThrownBy(() -> train(CAHNE, "model", Integer.MAX_VALUE, first))
          .hasMessageContaining("is not a checkpoint");
    }
    assertThat(own).isDirectory();
  }

  @Test
  void aCheckpointThatCannotBeWrittenDoesNotEndTheTraining() {
    Path checkpoint = folder.resolve("model.checkpoint");
    Listener blocking =
        new Listener() {
          @Override
          public void loss(int step, double value) {
            boolean _ = step == 2 && checkpoint.toFile().delete() && checkpoint.toFile().mkdir();
          }

          @Override
          public void note(String line) {
            notes.add(line);
          }
        };
    try (Weft weft = Weft.open("cpu", 1, blocking);
        Destination to = Destination.forModel(folder.resolve("model"))) {
      weft.train(load(weft), CAHNE, to.checkpointEvery(Duration.ZERO));
    }
    assertThat(notes).anyMatch(note -> note.startsWith("no new checkpoint: " + checkpoint));
    assertThat(Model.open(folder.resolve("model")).ids()).hasSize(120);
  }

  private void assertRefused(Training training, String cause) {
    assertThatThrownBy(() -> train(training, "model", Integer.MAX_VALUE, _ -> {}))
        .isInstanceOf(WeftException.class)
        .hasMessageContainingAll("model.checkpoint: ", cause, "--restart");
  }

  /** Cancels at the given stage, round or loss. Returns whether the model was saved. */
  private boolean train(Training training, String out, int lastEvent, Consumer<Destination> first) {
    List<Weft> open = new ArrayList<>();
    events = 0;
    Listener listener =
        new Listener() {
          @Override
          public void note(String line) {
            notes.add(line);
          }

          @Override
          public void stage(String name) {
            round(name);
          }

          @Override
          public void loss(int step, double value) {
            round("");
          }

          @Override
          public void round(String name) {
            if (++events == lastEvent) {
              open.getFirst().cancel();
            }
          }
        };
    try (Weft weft = Weft.open("cpu", 1, listener);
        Destination to = Destination.forModel(folder.resolve(out))) {
      open.add(weft);
      first.accept(to);
      weft.train(load(weft), training, to);
      return true;
    } catch (CancellationException _) {
      return false;
    }
  }

  private Dataset load(Weft weft) {
    return weft.load(new Generator(new Generator.Settings(120, 500, 10, 60, 3, networkSeed)));
  }
}
