package weft.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.cli.Shell;
import weft.method.Embedding;
import weft.method.Method.Pairwise;
import weft.method.catalog.Methods;
import weft.testing.Cpu;
import weft.testing.Dense;

/** A model folder holds all that a pair's score needs. */
class SavedPairScoresTest {
  @AutoClose private final Cpu cpu = new Cpu(1);

  @ParameterizedTest
  @ValueSource(strings = {"cane", "matan"})
  void aLoadedModelReadsAndScoresItsNodes(String name, @TempDir Path folder) throws IOException {
    Shell.in(folder).succeed(Shell.TRAIN.replace("cahne-a", name));
    Model loaded = Model.open(folder.resolve("model"));
    Embedding model = loaded.embedding();
    Pairwise method = (Pairwise) Methods.named(name).method(Map.of("dim", "8"));
    int[] alone = {loaded.known().ids().indexOf("alone")};
    int[] words =
        method.read(model, loaded.known().ids().indexOf("7"), 0, cpu.job(1)).left().words();
    assertThat(Arrays.stream(words).mapToObj(loaded.known().vocabulary()::get))
        .containsExactly("kernel", "graph");
    // A node without edges is exported as it reads beside itself.
    double[] vector = Dense.of(model.vectors())[alone[0]];
    assertThat((double) method.score(model, alone, alone, cpu.job(1))[0])
        .isCloseTo(Dense.dot(vector, vector), within(1e-4));
    assertThat(String.join("\n", Shell.in(folder).succeed("explain @model 7 7").out()))
        .contains("Words of 7 that tie it to 7", "= kernel", "= graph");
  }
}
