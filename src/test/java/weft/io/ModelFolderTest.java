package weft.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowingConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import weft.core.Table;
import weft.core.WeftException;

class ModelFolderTest {
  @TempDir Path folder;

  /** Starts a model, says so, and waits to be ended. */
  static final class Interrupted {
    private Interrupted() {}

    public static void main(String[] arguments) throws IOException {
      try (StagedFolder staged = new StagedFolder(Path.of(arguments[0]), _ -> Set.of())) {
        staged.write("ids.txt", out -> out.write('a'));
        System.out.println("written");
        System.out.println(System.in.read());
      }
    }
  }

  @Test
  void readsBackWhatWasSaved() {
    Table table = Table.of(700, 100, (row, column) -> row - column / 7.0);
    Map<String, Object> description =
        Map.of(
            "method",
            "weave",
            "settings",
            Map.of("rate", 0.5, "seed", 1L << 60, "hops", List.of(1, 2)));
    List<String> ids = List.of("東京", "", " a b ");
    Path out = folder.resolve("new/parents/model");
    save(
        out,
        new SavedModel(
            description, Map.of("vectors", table, "none", Table.zeros(0, 3)), Map.of("ids", ids)));

    SavedModel read = ModelFolder.read(out);
    assertThat(read.description()).isEqualTo(description);
    assertThat(read.lists()).isEqualTo(Map.of("ids", ids));
    assertThat(read.tables().get("none").columns()).isEqualTo(3);
    assertThat(read.tables().get("vectors").rows()).isEqualTo(700);
    assertThat(read.tables().get("vectors").data().mismatch(table.data())).isEqualTo(-1);
  }

  @Test
  void wholeNumbersStayExact() throws IOException {
    int[] large = new int[70_000];
    Arrays.setAll(large, i -> Integer.MAX_VALUE - i);
    Path out = folder.resolve("whole");
    save(
        out,
        new SavedModel(Map.of(), Map.of(), Map.of(), Map.of("large", large, "no", new int[0])));
    assertThat(ModelFolder.read(out).integers().get("large")).isEqualTo(large);
    assertThat(ModelFolder.read(out).integers().get("no")).isEmpty();
    assertThat(Files.readString(out.resolve("large.npy"), ISO_8859_1))
        .contains("{'descr': '<i4', 'fortran_order': False, 'shape': (70000,), }");
  }

  @Test
  void writesNumPysLayout() throws IOException {
    Path out = Files.createDirectory(folder.resolve("empty"));
    save(out, model(1));
    String file = Files.readString(out.resolve("vectors.npy"), ISO_8859_1);
    assertThat(file)
        .hasSize(128 + 2 * 3 * 4)
        .startsWith("\u0093NUMPY\1\0v\0{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }")
        .endsWith(" \n" + "\0\0\200?".repeat(6));
  }

  @Test
  void replacesAModelBehindALinkAndKeepsItPrivate() throws IOException {
    Path real = folder.resolve("real");
    save(real, new SavedModel(Map.of(), Map.of(), Map.of("words", List.of("old"))));
    var ownerOnly = PosixFilePermissions.fromString("rwx------");
    Files.setPosixFilePermissions(real, ownerOnly);
    Path link = Files.createSymbolicLink(folder.resolve("link"), real);
    save(link.resolve("."), model(2));
    assertThat(link).isSymbolicLink();
    assertThat(Files.getPosixFilePermissions(real)).isEqualTo(ownerOnly);
    assertThat(tree())
        .containsExactly("link", "real", "real/ids.txt", "real/model.json", "real/vectors.npy");
  }

  @Test
  void aFailedOrMissingCommitChangesNothing() throws IOException {
    Path out = folder.resolve("model");
    save(out, model(1));
    List<String> before = tree();
    assertThatThrownBy(() -> save(out, model(Double.NaN)))
        .hasMessageContaining("vectors.npy: row 0 holds NaN");
    assertThatThrownBy(() -> save(folder.resolve("a/b"), model(1e300)))
        .hasMessageContaining("Infinity");
    ModelFolder.claim(folder.resolve("c/d")).close();
    assertThat(tree()).isEqualTo(before);
    assertThat(ModelFolder.read(out).tables().get("vectors").get(0, 0)).isEqualTo(1);
  }

  @Test
  void aFileAddedDuringTrainingSurvivesAndSoDoBothModels() throws IOException {
    Path out = folder.resolve("model");
    save(out, model(1));
    try (ModelFolder claimed = ModelFolder.claim(out)) {
      Files.writeString(out.resolve("notes.txt"), "mine");
      assertThatThrownBy(() -> claimed.commit(model(2)))
          .hasMessageContainingAll("'notes.txt'", "model.new-");
    }
    assertThat(out.resolve("notes.txt")).hasContent("mine");
    assertThat(ModelFolder.read(out).tables().get("vectors").get(0, 0)).isEqualTo(1);
    Path rescued =
        folder.resolve(
            tree().stream()
                .filter(name -> name.startsWith("model.new-"))
                .findFirst()
                .orElseThrow());
    assertThat(ModelFolder.read(rescued).tables().get("vectors").get(0, 0)).isEqualTo(2);
  }

  static Stream<Arguments> foreignContent() {
    return Stream.of(
        change("holds 'notes.txt'", out -> Files.writeString(out.resolve("notes.txt"), "mine")),
        change("holds 'plots'", out -> Files.createDirectory(out.resolve("plots"))),
        change("will not delete", out -> Files.delete(out.resolve("model.json"))),
        change(
            "not written by Weft",
            out -> Files.writeString(out.resolve("model.json"), "{\"format\": \"layers-model\"}")),
        change(
            "holds 'ids.txt'",
            out -> {
              Path moved = Files.move(out.resolve("ids.txt"), out.resolveSibling("ids.txt"));
              Files.createSymbolicLink(out.resolve("ids.txt"), moved);
            }),
        change(
            "leads nowhere",
            out -> {
              Files.move(out, out.resolveSibling("moved"));
              Files.createSymbolicLink(out, out.resolveSibling("absent"));
            }));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("foreignContent")
  void refusesAtOnceWhatWeftDidNotMake(String cause, ThrowingConsumer<Path> change)
      throws IOException {
    Path out = folder.resolve("model");
    save(out, model(1));
    change.accept(out);
    List<String> before = tree();
    assertThatThrownBy(() -> ModelFolder.claim(out))
        .isInstanceOf(WeftException.class)
        .hasMessageContaining(cause);
    assertThat(tree()).isEqualTo(before);
  }

  @Test
  void refusesAFileInThePath() throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "mine");
    assertThatThrownBy(() -> ModelFolder.claim(file)).hasMessageContaining("is not a folder");
    assertThatThrownBy(() -> ModelFolder.claim(file.resolve("model")))
        .hasMessageContaining("cannot write");
    assertThat(file).hasContent("mine");
  }

  static Stream<Arguments> damage() {
    return Stream.of(
        change(
            "vectors.npy: is damaged", out -> edit(out.resolve("vectors.npy"), "\200?", "\200@")),
        change("vectors.npy: is damaged", out -> edit(out.resolve("vectors.npy"), "\200?", "")),
        change(
            "vectors.npy: is damaged", out -> edit(out.resolve("vectors.npy"), "(2, 3)", "(3, 2)")),
        change("ids.txt: is damaged", out -> edit(out.resolve("ids.txt"), "a", "c")),
        change("ids.txt: cannot read", out -> Files.delete(out.resolve("ids.txt"))),
        change("model.json: is damaged", out -> edit(out.resolve("model.json"), "}", "")),
        change("model.json: is damaged", out -> edit(out.resolve("model.json"), "ids", "../ids")),
        change(
            "has format 2",
            out -> edit(out.resolve("model.json"), "\"format\" : 1", "\"format\" : 2")),
        change("is not a Weft model", out -> Files.delete(out.resolve("model.json"))));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("damage")
  void refusesToReadADamagedModel(String cause, ThrowingConsumer<Path> damage) {
    Path out = folder.resolve("model");
    save(out, model(1));
    damage.accept(out);
    assertThatThrownBy(() -> ModelFolder.read(out))
        .isInstanceOf(WeftException.class)
        .hasMessageContaining(cause);
  }

  @Test
  @Timeout(60)
  void terminationLeavesNothing() throws Exception {
    Process process = startInFolder("model");
    assertThat(process.inputReader().readLine()).isEqualTo("written");
    assertThat(tree()).hasSize(3);
    assertThat(process.toHandle().destroy()).isTrue();
    process.waitFor();
    assertThat(tree()).isEmpty();
  }

  @Test
  @Timeout(60)
  void refusesTheCurrentFolder() throws Exception {
    Process process = startInFolder(".");
    process.getOutputStream().close();
    assertThat(process.errorReader().readAllAsString()).contains("is the current folder");
  }

  private Process startInFolder(String out) throws IOException {
    String java = ProcessHandle.current().info().command().orElseThrow();
    String classPath = System.getProperty("java.class.path");
    return new ProcessBuilder(java, "-cp", classPath, Interrupted.class.getName(), out)
        .directory(folder.toFile())
        .start();
  }

  private static Arguments change(String cause, ThrowingConsumer<Path> change) {
    return arguments(cause, change);
  }

  private static void edit(Path file, String from, String to) throws IOException {
    Files.writeString(file, Files.readString(file, ISO_8859_1).replace(from, to), ISO_8859_1);
  }

  private static SavedModel model(double value) {
    return new SavedModel(
        Map.of(),
        Map.of("vectors", Table.of(2, 3, (_, _) -> value)),
        Map.of("ids", List.of("a", "b")));
  }

  private static void save(Path out, SavedModel model) {
    try (ModelFolder claimed = ModelFolder.claim(out)) {
      claimed.commit(model);
    }
  }

  private List<String> tree() throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.skip(1).map(path -> folder.relativize(path).toString()).sorted().toList();
    }
  }
}
