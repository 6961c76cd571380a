package weft.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.Table;
import weft.core.WeftException;
import weft.io.NetworkFiles.FeatureFile;

class NpyFeaturesTest {
  private static final double[][] ROWS = {{1, 0, 2.5}, {0, -3, 0.125}};

  private final Inputs inputs;
  private final Path array;

  NpyFeaturesTest(@TempDir Path folder) {
    inputs = new Inputs(folder);
    array = folder.resolve("x.npy");
  }

  @ParameterizedTest
  @ValueSource(strings = {"<f2", ">f2", "<f4", ">f4", "<f8", ">f8"})
  void readsEveryTypeInBothOrders(String type) throws IOException {
    for (boolean byColumn : new boolean[] {false, true}) {
      save(type, byColumn, ROWS);
      LoadedNetwork loaded = Inputs.read(NetworkFiles.of(null, null, array));
      assertThat(Inputs.featuresOf(loaded.network()))
          .containsExactly("0:1.0 0.0 2.5", "1:0.0 -3.0 0.125");
      MessageDigest digest = Sha256.start();
      digest.update(Files.readAllBytes(array));
      assertThat(loaded.sha256()).containsEntry("features", Sha256.finish(digest));
    }
  }

  @Test
  void idsComeFromTheOptionThenFromBesideThenFromTheDocuments() throws IOException {
    save("<f4", false, ROWS);
    Path docs = inputs.write("docs", "a\tone\nb\ttwo\n");
    NetworkFiles files = NetworkFiles.of(null, docs, array);
    assertThat(rows(files)).containsExactly("a:1.0 0.0 2.5", "b:0.0 -3.0 0.125");
    inputs.write("ids.txt", "b\r\na");
    assertThat(rows(files)).containsExactly("a:0.0 -3.0 0.125", "b:1.0 0.0 2.5");
    FeatureFile named = new FeatureFile(array, inputs.write("names", "c\nb\n"), Layout.DETECT);
    assertThat(
            rows(
                new NetworkFiles(
                    null, docs, named, false, true, UTF_8, Layout.DETECT, Layout.DETECT)))
        .containsExactly("a:0.0 0.0 0.0", "b:0.0 -3.0 0.125", "c:1.0 0.0 2.5");
    inputs.write("ids.txt", "a\nb\nc\n");
    assertThatThrownBy(() -> rows(files)).hasMessageContaining("has 2 rows, but");
  }

  @Test
  void rowNumbersMustCoverEveryOtherId() throws IOException {
    save("<f4", false, ROWS);
    assertThat(rows(NetworkFiles.of(inputs.write("edges", "1 0"), null, array))).hasSize(2);
    NetworkFiles fromOne = NetworkFiles.of(inputs.write("edges", "1 2"), null, array);
    assertThatThrownBy(() -> rows(fromOne)).hasMessageContaining("no row has the id '2'");
  }

  @Test
  void readsAModelsVectors() {
    Path model = inputs.folder().resolve("model");
    try (ModelFolder folder = ModelFolder.claim(model)) {
      Table vectors = Table.of(2, 1, (row, _) -> row + 1);
      folder.commit(
          new SavedModel(
              Map.of(), Map.of("vectors", vectors), Map.of("ids", List.of("论文", "a b"))));
    }
    assertThat(rows(NetworkFiles.of(null, null, model.resolve("vectors.npy"))))
        .containsExactly("论文:1.0", "a b:2.0");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRepeatedIdMustRepeatItsRow(boolean byColumn) throws IOException {
    inputs.write("ids.txt", "a\na\n");
    NetworkFiles files = NetworkFiles.of(null, null, array);
    save("<f4", byColumn, new double[][] {{1, 2}, {1, 2}});
    assertThat(rows(files)).containsExactly("a:1.0 2.0");
    save("<f4", byColumn, new double[][] {{1, 2}, {1, 3}});
    assertThatThrownBy(() -> rows(files))
        .hasMessageContaining("row 1: an earlier row has the same");
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.NEGATIVE_INFINITY, 1e300})
  void refusesWhatIsNoFiniteFloat(double value) throws IOException {
    for (boolean byColumn : new boolean[] {false, true}) {
      save("<f8", byColumn, new double[][] {{1, 2}, {3, 4}, {value, 6}});
      assertRefused("x.npy: row 2: ");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "<f4; <i4; expected a two-dimensional array",
        "<f4; |O8; expected a two-dimensional array",
        "(2, 3); (6,  ); expected a two-dimensional array",
        "(2, 3), }; (1,2,3),}; expected a two-dimensional array",
        "(2, 3); (9, 3); is damaged or cut off",
        "(2, 3), }_________; (9999999999, 3), }; past the limit"
      })
  void refusesOtherHeaders(String old, String changed, String message) throws IOException {
    save("<f4", false, ROWS);
    String bytes = Files.readString(array, ISO_8859_1);
    Files.writeString(array, bytes.replace(old.replace('_', ' '), changed), ISO_8859_1);
    assertRefused(message);
  }

  @Test
  void refusesAFileCutAnywhere() throws IOException {
    save("<f4", false, ROWS);
    byte[] whole = Files.readAllBytes(array);
    for (int length = NpyHeader.MAGIC.length(); length < whole.length; length++) {
      Files.write(array, Arrays.copyOf(whole, length));
      assertRefused("cut off");
    }
  }

  private void assertRefused(String message) {
    assertThatThrownBy(() -> rows(NetworkFiles.of(null, null, array)))
        .isInstanceOf(WeftException.class)
        .hasMessageContaining(message);
  }

  private static List<String> rows(NetworkFiles files) {
    return Inputs.featuresOf(Inputs.read(files).network());
  }

  private void save(String type, boolean byColumn, double[][] rows) throws IOException {
    int width = rows[0].length;
    String dictionary =
        "{'descr': '%s', 'fortran_order': %s, 'shape': (%s, %s), }"
            .formatted(type, byColumn ? "True" : "False", rows.length, width);
    int valueBytes = type.charAt(2) - '0';
    ByteBuffer bytes = ByteBuffer.allocate(128 + rows.length * width * valueBytes);
    bytes.put(
        (NpyHeader.MAGIC + "\1\0v\0" + "%-117s\n".formatted(dictionary)).getBytes(ISO_8859_1));
    bytes.order(type.startsWith("<") ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    for (int i = 0; i < rows.length * width; i++) {
      double value = byColumn ? rows[i % rows.length][i / rows.length] : rows[i / width][i % width];
      switch (valueBytes) {
        case 2 -> bytes.putShort(Float.floatToFloat16((float) value));
        case 4 -> bytes.putFloat((float) value);
        default -> bytes.putDouble(value);
      }
    }
    Files.write(array, bytes.array());
  }
}
