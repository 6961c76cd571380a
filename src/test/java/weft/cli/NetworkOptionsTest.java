package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.api.Vectors;

class NetworkOptionsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"# lists\n1 2 3 4\n2 3\n3\n4\n5\n", "1\t2\t3\t4\n2\t3\t\n3\n4\n5"})
  void anAdjacencyListGivesTheGraphOfItsEdges(String lists) throws IOException {
    Shell shell = new Shell(folder);
    Files.writeString(folder.resolve("lists"), lists);
    Files.writeString(folder.resolve("edges"), "1 2\n1 3\n1 4\n2 3\n5 5\n");
    shell.succeed("train --edges @lists --adjacency --method laplacian --dim 2 --out @a");
    shell.succeed("train --edges @edges --method laplacian --dim 2 --out @b");
    Vectors fromLists = Vectors.read(folder.resolve("a"));
    assertThat(fromLists.ids()).containsExactly("1", "2", "3", "4", "5");
    assertThat(fromLists.table().toArray())
        .isEqualTo(Vectors.read(folder.resolve("b")).table().toArray());
  }

  @Test
  void aDatasetIsKnownByNameAndStandsAlone() {
    Shell shell = new Shell(folder);
    assertThat(shell.succeed("datasets").toString()).contains("blogcatalog: 10,312", "MIT");
    assertThat(shell.run("train --dataset core --out @m").toString()).contains("choose from cora,");
    assertThat(shell.run("train --dataset cora --labels @l --out @m").status()).isEqualTo(2);
  }
}
