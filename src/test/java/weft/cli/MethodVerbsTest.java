package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weft.method.Recipe;

/** Each method through {@code methods}, {@code train} and {@code embed}. */
class MethodVerbsTest {
  private final Shell shell;

  MethodVerbsTest(@TempDir Path folder) throws IOException {
    shell = Shell.in(folder);
    Files.writeString(folder.resolve("new.tsv"), "fresh\tgraph kernel\nodd\tzebra\n");
    Files.writeString(folder.resolve("links.tsv"), "fresh\t007\nmute\tC#\n");
  }

  @ParameterizedTest
  @MethodSource("weft.method.catalog.Recipes#all")
  void isListedWithItsSettings(Recipe recipe) {
    assertThat(shell.succeed("methods").out()).anyMatch(line -> line.contains(recipe.summary()));
    assertThat(String.join("\n", shell.succeed("methods " + recipe.name()).out()))
        .contains(recipe.settings().stream().map(setting -> "--" + setting.name()).toList());
  }

  @ParameterizedTest
  @MethodSource("weft.method.catalog.Recipes#inductive")
  void trainsOnDocumentsAloneAndEmbedsNewOnes(Recipe recipe) throws IOException {
    shell.succeed("train --docs @docs.tsv --dim 8 --out @model --method " + recipe.name());
    shell.succeed("embed @model --docs @new.tsv --edges @links.tsv --out @new");
    assertThat(Files.readAllLines(shell.folder().resolve("new/ids.txt")))
        .containsExactlyInAnyOrder("fresh", "odd", "mute");
  }

  @Test
  void theMostNeighboursThatARefusalOffersAreAccepted() {
    String train = "train --docs @docs.tsv --dim 8 --out @model --neighbours ";
    String refusal = shell.run(train + 9999).err().getLast();
    assertThat(refusal).containsPattern("to \\d+");
    shell.succeed(train + refusal.replaceAll(".*to (\\d+).*", "$1"));
  }
}
