package weft.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import weft.core.Table;
import weft.core.WeftException;

/** Kills, rivals, readers and damage, against a model and its checkpoint. */
class CrashTest {
  @TempDir Path folder;
  private Path model;
  private Path checkpoint;

  /** Gets half way through both a model and a checkpoint, says so, and waits to be killed. */
  static final class HalfWay {
    private HalfWay() {}

    public static void main(String[] arguments) {
      try (var staged =
          new StagedFolder(
              Path.of(arguments[0]), _ -> Set.of("model.json", "ids.txt", "vectors.npy"))) {
        staged.write("ids.txt", out -> out.write('a'));
        StagedFile.claim(Path.of(arguments[1]), List.of())
            .writePrivately(
                out -> {
                  out.write(new byte[100_000]);
                  System.out.println("half way");
                  System.out.println(System.in.read());
                });
      }
    }
  }

  @BeforeEach
  void saveBoth() {
    model = folder.resolve("model");
    checkpoint = folder.resolve("model.checkpoint");
    save(1);
    CheckpointFile.write(
        checkpoint, Map.of("seed", "1"), out -> out.accept("x", Table.of(2, 3, (r, c) -> r + c)));
  }

  @Test
  @Timeout(60)
  void aLiveRunKeepsOthersOutAndAKilledOneIsTidiedUp() throws Exception {
    String java = ProcessHandle.current().info().command().orElseThrow();
    String classPath = System.getProperty("java.class.path");
    Process run =
        new ProcessBuilder(
                java, "-cp", classPath, HalfWay.class.getName(), model + "", checkpoint + "")
            .start();
    try {
      assertThat(run.inputReader().readLine()).isEqualTo("half way");
      String[] during = folder.toFile().list();
      assertThatThrownBy(() -> save(2)).hasMessageContaining("another weft run is writing it");
      ModelFolder.claim(folder.resolve("other")).close();
      assertThat(folder.toFile().list()).hasSize(6).containsExactlyInAnyOrder(during);
    } finally {
      run.destroyForcibly().waitFor();
    }
    assertThat(version()).isEqualTo(1);
    try (CheckpointFile kept = CheckpointFile.open(checkpoint)) {
      assertThat(kept.run()).isEqualTo(Map.of("seed", "1"));
      assertThat(kept.tables().get("x").toArray()).containsExactly(0, 1, 2, 1, 2, 3);
    }
    CheckpointFile.tidy(checkpoint);
    save(2);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("model", "model.checkpoint");
  }

  @Test
  void oneProcessCannotClaimAFolderTwice() {
    try (ModelFolder _ = ModelFolder.claim(model)) {
      assertThatThrownBy(() -> save(2)).hasMessageContaining("another weft run");
    }
    save(3);
    assertThat(version()).isEqualTo(3);
  }

  @Test
  void aKillBetweenTwoRenamesIsMendedByAReaderOrAWriter() throws IOException {
    Path aside = OutputLock.hidden(model, "old");
    Files.move(model, aside);
    assertThat(ModelFolder.isModel(model)).isTrue();
    Files.move(model, aside);
    assertThat(version()).isEqualTo(1);
    Files.move(model, aside);
    ModelFolder.claim(model).close();
    assertThat(model).isDirectory();

    // Killed after the second rename, the new model stands.
    Path old = Files.move(model, folder.resolve("old"));
    save(2);
    Files.move(old, aside);
    ModelFolder.claim(model).close();
    assertThat(version()).isEqualTo(2);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("model", "model.checkpoint");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void foldersChangePlacesEitherWay() throws IOException {
    Path empty = Files.createDirectory(folder.resolve("empty"));
    assertThat(FolderSwap.exchange(empty, model)).isTrue();
    assertThat(model).isEmptyDirectory();
    FolderSwap.byRenames(empty, model);
    assertThat(empty).isEmptyDirectory();
    assertThatThrownBy(() -> FolderSwap.byRenames(folder.resolve("absent"), model))
        .isInstanceOf(IOException.class);
    assertThat(version()).isEqualTo(1);
  }

  @Test
  void aReaderGetsOneWholeVersion() {
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              for (int version = 2; version <= 40; version++) {
                save(version);
              }
            });
    while (!writer.isDone()) {
      try {
        float _ = version();
      } catch (WeftException e) {
        assertThat(e).hasMessageContaining("keeps being replaced");
      }
    }
    writer.join();
    assertThat(version()).isEqualTo(40);
  }

  @Test
  void everyFileIsRefusedByNameOnceCutOffFlippedOrMissing() throws IOException {
    for (String name : model.toFile().list()) {
      Path file = model.resolve(name);
      assertRefusedWhenDamaged(file, () -> ModelFolder.read(model));
      Path away = Files.move(file, folder.resolve("away"));
      assertThatThrownBy(() -> ModelFolder.read(model)).hasMessageContaining(name);
      Files.move(away, file);
    }
    assertRefusedWhenDamaged(checkpoint, () -> CheckpointFile.open(checkpoint));
  }

  @Test
  void aHeaderThatPromisesTerabytesIsRefusedUnread() throws IOException {
    Path file = model.resolve("vectors.npy");
    String lie = "(2000000000, 1024), }";
    String truth = "%-21s".formatted("(1, 3), }");
    Files.writeString(file, Files.readString(file, ISO_8859_1).replace(truth, lie), ISO_8859_1);
    assertThatThrownBy(() -> ModelFolder.read(model))
        .hasMessageContaining("vectors.npy: is damaged");
  }

  @Test
  void aCheckpointIsPrivateAndNeverTakesAnotherFilesPlace() throws IOException {
    assertThat(Files.getPosixFilePermissions(checkpoint))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    Files.writeString(checkpoint, "mine");
    assertThatThrownBy(() -> CheckpointFile.delete(checkpoint))
        .hasMessageContaining("move it away");
    assertThatThrownBy(() -> CheckpointFile.write(checkpoint, Map.of(), _ -> {}))
        .hasMessageContaining("move it away");
    assertThat(checkpoint).hasContent("mine");
  }

  private static void assertRefusedWhenDamaged(Path file, ThrowingCallable open)
      throws IOException {
    byte[] whole = Files.readAllBytes(file);
    for (int at = 0; at < whole.length; at++) {
      byte[] flipped = whole.clone();
      flipped[at] ^= (byte) (1 << at % Byte.SIZE);
      for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, at))) {
        Files.write(file, damaged);
        assertThatThrownBy(open, "byte %d of %s", at, file)
            .isInstanceOf(WeftException.class)
            .hasMessageStartingWith(file + ": ");
      }
    }
    Files.write(file, whole);
  }

  /** Also checks that all its files are of that version. */
  private float version() {
    SavedModel read = ModelFolder.read(model);
    int version = (Integer) read.description().get("version");
    assertThat(read.lists().get("ids")).hasSize(version);
    assertThat(read.tables().get("vectors").toArray()).hasSize(3 * version).containsOnly(version);
    return version;
  }

  private void save(int version) {
    try (ModelFolder claimed = ModelFolder.claim(model)) {
      claimed.commit(
          new SavedModel(
              Map.of("version", version),
              Map.of("vectors", Table.of(version, 3, (_, _) -> version)),
              Map.of("ids", Collections.nCopies(version, "a"))));
    }
  }
}
