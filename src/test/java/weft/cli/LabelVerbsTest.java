package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.testing.Ran;

class LabelVerbsTest {
  private static final String NETWORK = " --edges @net/edges.tsv --docs @net/docs.tsv";
  private static final String LABELS = " --labels @net/labels.tsv";

  @TempDir static Path folder;

  private static Map<String, String> truth = Map.of();

  @BeforeAll
  static void train() throws IOException {
    Shell shell = new Shell(folder);
    shell.succeed("generate --nodes 400 --communities 4 --words 40 --out @net");
    shell.succeed("train --dim 16 --out @model" + NETWORK);
    shell.succeed("embed @model --docs @net/docs.tsv --out @new");
    List<String> labels = Files.readAllLines(folder.resolve("net/labels.tsv"));
    truth = byFirstColumn(labels);
    Files.write(folder.resolve("some.tsv"), labels.subList(0, 100));
    Files.write(folder.resolve("ids.txt"), truth.keySet().stream().sorted().limit(70).toList());
  }

  private static Map<String, String> byFirstColumn(List<String> lines) {
    return lines.stream()
        .map(line -> line.split("\t", -1))
        .collect(Collectors.toMap(cells -> cells[0], cells -> cells[1]));
  }

  private static List<String> rows(String line) {
    List<String> out = new Shell(folder).succeed(line + " --format tsv").out();
    return out.subList(1, out.size());
  }

  @ParameterizedTest
  @CsvSource({
    "@model --repeats 2, 200",
    "@model --train-ids @ids.txt, 70",
    "--method lsa --dim 16 --inductive --train-share 0.75 --docs @net/docs.tsv, 300"
  })
  void evaluatesLabels(String options, String trained) {
    Map<String, String> scores = byFirstColumn(rows("evaluate labels " + options + LABELS));
    assertThat(scores).containsEntry("training nodes", trained);
    assertThat(Double.valueOf(scores.get("Micro-F1"))).isGreaterThan(80);
  }

  @Test
  void evaluatesClusters() {
    Map<String, String> scores = byFirstColumn(rows("evaluate clusters @model" + NETWORK + LABELS));
    assertThat(scores).containsEntry("clusters", "4");
    assertThat(Double.valueOf(scores.get("NMI"))).isGreaterThan(70);
    assertThat(Double.valueOf(scores.get("modularity"))).isGreaterThan(30);
  }

  @ParameterizedTest
  @CsvSource({"'', 300", "--new @new, 400"})
  void classifiesUnlabelledOrNewNodes(String options, int count) {
    Map<String, String> guessed =
        byFirstColumn(rows("classify @model --labels @some.tsv " + options));
    assertThat(guessed).hasSize(count);
    assertThat(guessed.entrySet().stream().filter(truth.entrySet()::contains).count())
        .isGreaterThan(count * 8L / 10);
  }

  @Test
  void confidencesOfNewNodesAreMeasuredOnNodesThatTrainingNeverSaw() throws IOException {
    Shell shell = new Shell(folder);
    // The edges tell the classes and the texts are noise, so a new node is a toss-up.
    List<String> docs = new ArrayList<>();
    List<String> edges = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    Random random = new Random(1);
    for (int node = 0; node < 400; node++) {
      String text =
          random.ints(12, 0, 1500).mapToObj(word -> "w" + word).collect(Collectors.joining(" "));
      docs.add("n" + node + "\t" + text);
    }
    for (int node = 0; node < 300; node++) {
      labels.add("n" + node + "\tc" + node % 2);
      for (int edge = 0; edge < 5; edge++) {
        edges.add("n" + node + "\tn" + (2 * random.nextInt(150) + node % 2));
      }
    }
    Files.write(folder.resolve("noise.tsv"), docs.subList(0, 300));
    Files.write(folder.resolve("more.tsv"), docs.subList(300, 400));
    Files.write(folder.resolve("halves.tsv"), edges);
    Files.write(folder.resolve("sides.tsv"), labels);
    String files = " --edges @halves.tsv --docs @noise.tsv";
    shell.succeed("train --dim 16 --out @noisy" + files);
    shell.succeed("embed @noisy --docs @more.tsv --out @more");
    String line = "classify @noisy --labels @sides.tsv --new @more";
    double claimed =
        rows(line + files).stream()
            .mapToDouble(row -> Double.parseDouble(row.split("\t", -1)[2]))
            .average()
            .orElseThrow();
    assertThat(claimed).isBetween(0.5, 0.65);
    assertThat(rows(line)).hasSize(100).allMatch(row -> row.endsWith("\t"));
    assertThat(shell.run("classify @model --labels @some.tsv --new @more").err().getLast())
        .contains("another model");
  }

  @Test
  void communitiesAgreeWithTheirMembersAndTakeKeywordsFromTheModelOrTheDocuments() {
    String line = "communities @model --count 4 --edges @net/edges.tsv";
    Map<String, String> members = byFirstColumn(rows(line + " --members"));
    assertThat(rows(line))
        .hasSize(4)
        .allSatisfy(
            row -> {
              String[] cells = row.split("\t", -1);
              assertThat(members.values())
                  .filteredOn(cells[0]::equals)
                  .hasSize(Integer.parseInt(cells[1]));
              assertThat(cells[2].split(", ", -1))
                  .hasSize(3)
                  .allMatch(id -> cells[0].equals(members.get(id)));
              assertThat(cells[3].split(", ", -1)).hasSize(6);
            });
    assertThat(rows(line + " --docs @net/docs.tsv"))
        .map(row -> row.split("\t", -1)[3])
        .containsExactlyInAnyOrderElementsOf(
            rows(line).stream().map(row -> row.split("\t", -1)[3]).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "evaluate labels @model | needs --labels",
        "evaluate labels @model --inductive --labels @some.tsv | leave out",
        "evaluate labels @model --labels @some.tsv --train-ids @ids.txt --train-share 0.5 | not both",
        "evaluate clusters @model | --labels or --edges",
        "classify @model --labels @net/labels.tsv | every node has a label",
        "communities @model --count 5000 | --count must be"
      })
  void refuses(String line, String message) {
    Ran ran = new Shell(folder).run(line);
    assertThat(ran.status()).isNotZero();
    assertThat(ran.out()).isEmpty();
    assertThat(ran.err()).anyMatch(said -> said.contains(message));
  }
}
