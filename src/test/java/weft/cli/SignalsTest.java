package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class SignalsTest {
  private static final String ENDLESS =
      "train --edges @edges.tsv --method cahne-structure --dim 4 --steps 1000000 --device cpu --out @model";

  @TempDir Path folder;

  /** Never ends by itself, whatever it is asked. */
  static final class Stubborn {
    private Stubborn() {}

    public static void main(String[] arguments) throws IOException {
      try (Signals _ = new Signals(() -> System.err.println("asked"))) {
        System.err.println("ready");
        System.err.println(System.in.read());
      }
    }
  }

  @Test
  void terminationSavesAndSaysHowToGoOn() throws Exception {
    Shell shell = Shell.in(folder);
    Process run = start(Main.class, shell.arguments(ENDLESS));
    try (BufferedReader err = run.errorReader()) {
      awaitLine(err, "training on all edges");
      assertThat(run.toHandle().destroy()).isTrue();
      List<String> rest = err.lines().toList();
      assertThat(run.waitFor()).isEqualTo(143);
      // The signal may come before the first step, when there is nothing to keep.
      assertThat(rest.getLast())
          .contains(
              Files.exists(folder.resolve("model.checkpoint"))
                  ? "same command again"
                  : "no checkpoint");
      assertThat(folder.toFile().list()).isSubsetOf("edges.tsv", "docs.tsv", "model.checkpoint");
    } finally {
      run.destroyForcibly();
    }
  }

  @Test
  void aKilledRunLeavesTheOldModelAndItsCheckpoint() throws Exception {
    Shell shell = Shell.in(folder);
    shell.succeed(Shell.TRAIN);
    String old = Files.readString(folder.resolve("model/model.json"));
    Process run = start(Main.class, shell.arguments(ENDLESS + " --checkpoint-every 0"));
    try {
      while (!Files.exists(folder.resolve("model.checkpoint")) && run.isAlive()) {
        Thread.sleep(5);
      }
      assertThat(shell.run(Shell.TRAIN).err())
          .singleElement()
          .asString()
          .contains("another weft run");
    } finally {
      run.destroyForcibly().waitFor();
    }
    assertThat(folder.resolve("model/model.json")).hasContent(old);
    assertThat(shell.run(Shell.TRAIN).err().getLast()).contains("different --method", "--restart");
    shell.succeed(Shell.TRAIN + " --checkpoint-every off");
    assertThat(folder.resolve("model.checkpoint")).exists();
    assertThat(shell.run(Shell.TRAIN + " --checkpoint-every soon").status()).isEqualTo(2);
    assertThat(shell.succeed(Shell.TRAIN + " --restart --warm-start @model").out())
        .contains("shared nodes\t6");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("edges.tsv", "docs.tsv", "model");
  }

  @Test
  void aSecondSignalExitsAtOnce() throws Exception {
    Process run = start(Stubborn.class);
    try (BufferedReader err = run.errorReader()) {
      awaitLine(err, "ready");
      assertThat(run.toHandle().destroy()).isTrue();
      awaitLine(err, "asked");
      assertThat(run.toHandle().destroy()).isTrue();
      assertThat(run.waitFor()).isEqualTo(143);
    } finally {
      run.destroyForcibly();
    }
  }

  private static void awaitLine(BufferedReader in, String part) throws IOException {
    String line;
    do {
      line = in.readLine();
      assertThat(line).as("a line with '%s'", part).isNotNull();
    } while (!line.contains(part));
  }

  private static Process start(Class<?> main, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(ProcessHandle.current().info().command().orElseThrow());
    command.addAll(
        List.of("--add-modules=jdk.incubator.vector", "--enable-native-access=ALL-UNNAMED"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).start();
  }
}
