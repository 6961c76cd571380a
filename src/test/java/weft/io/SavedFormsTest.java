package weft.io;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.network.GraphBuilder;
import weft.network.Network;

/** Random tables read back the same, however a program that writes CSV saves them. */
class SavedFormsTest {
  private static final int TRIALS = 100;
  private static final String[] ID_PIECES = {
    "a", "Z", "0", "07", "x y", ",", ";", "\"", "#", "%", "é", "東", "🙂", "-1", "NA", "{", "'", "."
  };
  private static final String[] GAPS = {" ", ", ", "; ", "\n", " \"", "\" ", "\t", "\n\n# "};

  @TempDir Path folder;
  private final Random random = new Random(1);

  @Test
  void edgesKeepTheirIdsAndWeights() throws IOException {
    for (int trial = 0; trial < TRIALS; trial++) {
      List<String> ids = ids();
      List<List<String>> rows = new ArrayList<>();
      GraphBuilder expected = new GraphBuilder(true);
      for (int node = 1; node < ids.size(); node++) {
        int source = random.nextInt(node);
        double weight = random.nextDouble(1e-9, 10);
        expected.add(source, node, weight);
        rows.add(List.of(ids.get(source), ids.get(node), Double.toString(weight)));
      }
      Network read =
          Inputs.edgesAt(save(List.of("source", "target", "weight"), rows), true).network();
      assertThat(read.ids()).isEqualTo(ids);
      assertThat(Inputs.edgesOf(read))
          .isEqualTo(Inputs.edgesOf(new Network(ids, expected.build(ids.size()), read.corpus())));
    }
  }

  @Test
  void oneTableKeepsItsTextsAndLabels() throws IOException {
    for (int trial = 0; trial < TRIALS; trial++) {
      List<String> ids = ids();
      List<List<String>> rows = new ArrayList<>();
      List<String> expected = new ArrayList<>();
      for (String id : ids) {
        List<String> words =
            random.ints(1 + random.nextInt(5), 0, 9).mapToObj(i -> "w" + i).toList();
        rows.add(List.of(id, String.join(pick(GAPS), words), "class " + rows.size() % 2));
        expected.add(id + ":" + String.join(" ", words));
      }
      Path file = save(List.of("id", "text", "label"), rows);
      assertThat(Inputs.textsOf(Inputs.read(NetworkFiles.of(null, file)).network()))
          .isEqualTo(expected);
      assertThat(LabelReader.read(file, Layout.DETECT, UTF_8, ids, 0).labels().ofNode().indices())
          .isEqualTo(IntStream.range(0, ids.size()).map(node -> node % 2).toArray());
    }
  }

  @Test
  void featuresKeepEveryBit() throws IOException {
    for (int trial = 0; trial < TRIALS; trial++) {
      List<List<String>> rows = new ArrayList<>();
      for (String id : ids()) {
        float wide = (float) (random.nextGaussian() * Math.pow(10, random.nextInt(-30, 30)));
        rows.add(List.of(id, Float.toString(wide), Float.toString(random.nextFloat())));
      }
      Path file = save(List.of("id", "x", "y"), rows);
      assertThat(Inputs.featuresOf(Inputs.read(NetworkFiles.of(null, null, file)).network()))
          .isEqualTo(
              rows.stream().map(row -> row.get(0) + ":" + row.get(1) + " " + row.get(2)).toList());
    }
  }

  private List<String> ids() {
    Set<String> ids = new LinkedHashSet<>();
    for (int count = random.nextInt(4, 70); ids.size() < count; ) {
      ids.add(pick(ID_PIECES) + (random.nextBoolean() ? "" : pick(ID_PIECES)));
    }
    return List.copyOf(ids);
  }

  /** With any separator, line end and encoding, and perhaps a title, an index and gzip. */
  private Path save(List<String> header, List<List<String>> rows) throws IOException {
    String separator = pick("\t", ",", ";");
    String end = pick("\n", "\r\n", "\r");
    boolean quotesAll = random.nextBoolean();
    boolean indexed = random.nextBoolean();
    StringBuilder text = new StringBuilder(pick("", "", "An export" + end + end));
    for (int row = -1; row < rows.size(); row++) {
      StringJoiner line = new StringJoiner(separator, "", end);
      if (indexed) {
        line.add(row < 0 ? "" : Integer.toString(row));
      }
      for (String cell : row < 0 ? header : rows.get(row)) {
        boolean quoted =
            quotesAll || cell.contains(separator) || cell.matches("(?s)[#%].*|.*[\"\n].*");
        line.add(quoted ? '"' + cell.replace("\"", "\"\"") + '"' : cell);
      }
      text.append(line);
    }
    byte[] bytes =
        random.nextBoolean()
            ? text.toString().getBytes(UTF_8)
            : ("\uFEFF" + text).getBytes(random.nextBoolean() ? UTF_8 : UTF_16LE);
    return Files.write(folder.resolve("table"), random.nextBoolean() ? bytes : Inputs.gzip(bytes));
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
