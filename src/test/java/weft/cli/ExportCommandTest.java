package weft.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.api.Vectors;
import weft.core.Table;
import weft.core.Workers;
import weft.io.VectorExport;
import weft.io.VectorFormat;
import weft.testing.Ran;

class ExportCommandTest {
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void writeVectors() throws IOException {
    shell = Shell.in(folder);
    Files.writeString(folder.resolve("in.tsv"), "007\t1\t-0.1\na b\t1e-5\t2\nc\t0\t3\nd\t4\t5\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"v.txt", "v.bin", "v.npy", "v.parquet"})
  void everyFloatReadsBackTheSame(String name) {
    Random random = new Random(1);
    Table table = Table.of(9000, 37, (_, _) -> Float.intBitsToFloat(random.nextInt() & ~(1 << 23)));
    List<String> ids = IntStream.range(0, table.rows()).mapToObj(row -> "论#" + row).toList();
    Path file = folder.resolve(name);
    try (Workers workers = new Workers(2)) {
      new VectorExport(file, List.of(), workers, _ -> {})
          .write(VectorFormat.of(file), ids, table, null);
    }
    Vectors read = Vectors.read(file);
    assertThat(read.ids()).isEqualTo(ids);
    assertThat(read.table().data().mismatch(table.data())).isEqualTo(-1);
  }

  @Test
  void word2vecHasNoSpacesInIds() throws IOException {
    Ran ran = shell.succeed("export @in.tsv --out @v.vec");
    assertThat(text("v.vec"))
        .isEqualTo("4 2\n007 1.0 -0.1\na_b 1.0E-5 2.0\nc 0.0 3.0\nd 4.0 5.0\n");
    assertThat(text("v.id-table.txt")).isEqualTo("007\t007\na_b\ta b\nc\tc\nd\td\n");
    assertThat(ran.toString()).contains("spaces in 1 id");
    shell.succeed("export @in.tsv --out @v --format word2vec-binary");
    assertThat(text("v")).startsWith("4 2\n007 \0\0\u0080?\u00cd\u00cc\u00cc\u00bd\na_b ");
  }

  @Test
  void aModelKeepsItsIdsInNpyAndParquet() {
    shell.succeed(Shell.TRAIN);
    float[] trained = Vectors.read(folder.resolve("model")).table().toArray();
    for (String name : List.of("v.npy", "v.parquet")) {
      shell.succeed("export @model --out @" + name);
      Vectors read = Vectors.read(folder.resolve(name));
      assertThat(read.ids()).isEqualTo(Shell.IDS);
      assertThat(read.table().toArray()).isEqualTo(trained);
    }
    assertThat(shell.run("export @model --out @model/vectors.npy").toString())
        .contains("lies in a model's folder");
  }

  @Test
  void theProjectorGetsAHeaderOnlyWithLabels() throws IOException {
    shell.succeed("export @in.tsv --out @p.tsv --format projector");
    assertThat(text("p.tsv")).isEqualTo("1.0\t-0.1\n1.0E-5\t2.0\n0.0\t3.0\n4.0\t5.0\n");
    assertThat(text("p.metadata.tsv")).isEqualTo("007\na b\nc\nd\n");
    Files.writeString(folder.resolve("labels"), "d\tx\n007\tx\n007\ty\nc\ty\n");
    shell.succeed("export @in.tsv --out @p.tsv --format projector --labels @labels");
    assertThat(text("p.metadata.tsv"))
        .isEqualTo("id\tlabel\n007\tx | y\na b\t(none)\nc\ty\nd\tx\n");
  }

  @Test
  void aSampleKeepsIdsWithTheirRows() {
    shell.succeed("export @in.tsv --out @s.npy --sample 3 --seed 5");
    Vectors all = Vectors.read(folder.resolve("in.tsv"));
    Vectors some = Vectors.read(folder.resolve("s.npy"));
    assertThat(some.ids()).hasSize(3);
    assertThat(all.ids()).containsSubsequence(some.ids());
    some.ids().forEach(id -> assertThat(some.vector(id)).isEqualTo(all.vector(id)));
  }

  @ParameterizedTest
  @CsvSource({
    "@in.tsv --out @v.tsv, does not tell the format",
    "@in.tsv --out @v --format csv, there is no format",
    "@in.tsv --out @in.tsv --format word2vec, is an input",
    "@a.npy --out @a.ids.txt, is an input",
    "@in.tsv --out @v.txt.gz --format word2vec, not gzipped",
    "@in.tsv --out @v.npy --labels @edges.tsv, only for the labels",
    "@twins.tsv --out @v.txt, would become one",
    "@twins.tsv --out @v.tsv --format projector, at least 2 dimensions"
  })
  void aRefusalLeavesNothing(String arguments, String cause) throws IOException {
    Files.writeString(folder.resolve("twins.tsv"), "a b\t1\na_b\t2\n");
    shell.succeed("export @in.tsv --out @a.npy");
    List<Path> before = shell.files();
    Ran ran = shell.run("export " + arguments);
    assertThat(ran.status()).isPositive();
    assertThat(ran.toString()).contains(cause);
    assertThat(shell.files()).isEqualTo(before);
  }

  private String text(String name) throws IOException {
    return Files.readString(folder.resolve(name), ISO_8859_1);
  }
}
