package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.io.ModelFolder;
import weft.testing.Cards;
import weft.testing.Ran;

/** The stand-in driver reads its faults from the environment, so each needs a JVM of its own. */
@Tag("cuda")
class DeviceChoiceTest {
  /** The lightest job, since a fresh JVM runs it uncompiled. */
  private static final String TRAIN =
      "train --edges @edges.tsv --method cahne-structure --dim 4 --steps 3 --out @model --device ";

  @TempDir private Path folder;
  private Shell shell;

  @BeforeEach
  void needTheStandIn() throws IOException {
    assumeTrue(
        Cards.first().name().equals("Weft stand-in"), "only the stand-in has faults to order");
    shell = Shell.in(folder);
  }

  @ParameterizedTest
  @CsvSource({
    "WEFT_STAND_IN_FAULT, old-driver, is too old",
    "WEFT_STAND_IN_DEVICES, 0, sees no GPU",
    "WEFT_STAND_IN_MEMORY, 1000, out of memory",
    "WEFT_STAND_IN_FAULT, wrong-answers, gives wrong answers"
  })
  void aBadCardFailsCudaAndSendsAutoToTheCpu(String variable, String value, String cause)
      throws Exception {
    Map<String, String> fault = Map.of(variable, value);
    assertFails(Ran.inChildJvm(folder, fault, Main.class, shell.arguments(TRAIN + "cuda")), cause);
    Ran auto = Ran.inChildJvm(folder, fault, Main.class, shell.arguments(TRAIN + "auto"));
    assertThat(auto.status()).as("%s", auto).isZero();
    assertThat(auto.err().getFirst()).startsWith("device: cpu").contains("because", cause);
    assertThat(modelDevice()).startsWith("cpu");
  }

  @Test
  void aMissingCardIsNamed() {
    assertFails(shell.run(TRAIN + "cuda:5"), "there is no cuda:5");
  }

  @Test
  void autoTakesAWorkingCard() {
    assertThat(shell.succeed(TRAIN + "auto").err().getFirst()).startsWith("device: cuda:0");
    assertThat(modelDevice()).isEqualTo("cuda:0 (Weft stand-in)");
    assertThat(shell.succeed("devices").out()).anyMatch(line -> line.matches("cuda:0 .*, works"));
  }

  @ParameterizedTest
  @CsvSource({
    "'', 'needs about 5.* MiB on the GPU .*lower --dim to 1\\d\\d, use --device cpu.*'",
    "' --no-memory-check', 'GPU is out of memory: 11.7 MiB more are needed and .* are free.*'"
  })
  void aJobThatIsTooLargeSaysHowMuchAndLeavesNoModel(String option, String message)
      throws Exception {
    shell.succeed("generate --out @made --nodes 3000 --words 1 --vocabulary 100");
    String line =
        "train --edges @made/edges.tsv --method cahne-structure --dim 1024 --out @model --device cuda"
            + option;
    Ran ran =
        Ran.inChildJvm(
            folder, Map.of("WEFT_STAND_IN_MEMORY", "8000000"), Main.class, shell.arguments(line));
    assertThat(ran.status()).isOne();
    assertThat(ran.err().getFirst()).startsWith("device: cuda:0");
    assertThat(ran.err().getLast()).matches("weft: .*" + message);
    assertThat(folder.resolve("model")).doesNotExist();
  }

  @Test
  void tablesThatAreTooLargeAreStreamedUnasked() throws Exception {
    shell.succeed("generate --out @made --nodes 600 --edges 1200 --words 1 --vocabulary 100");
    String line =
        "train --edges @made/edges.tsv --method line --order second --samples 2 --dim 512 --out @model --device cuda";
    Ran ran =
        Ran.inChildJvm(
            folder, Map.of("WEFT_STAND_IN_MEMORY", "2000000"), Main.class, shell.arguments(line));
    assertThat(ran.status()).as("%s", ran).isZero();
    assertThat(ran.err()).anyMatch(note -> note.contains("pass through it in blocks"));
    assertThat(shell.succeed(line + " --gpu-memory 2M").err())
        .anyMatch(note -> note.contains("pass through it in blocks"));
    assertThat(shell.succeed(line).err()).noneMatch(note -> note.startsWith("memory"));
  }

  private void assertFails(Ran ran, String cause) {
    assertThat(ran.status()).isOne();
    assertThat(ran.out()).isEmpty();
    assertThat(ran.err()).singleElement().asString().startsWith("weft: ").contains(cause);
    assertThat(folder.resolve("model")).doesNotExist();
  }

  private String modelDevice() {
    return (String) ModelFolder.read(folder.resolve("model")).description().get("device");
  }
}
