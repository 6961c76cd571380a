package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.testing.Ran;

/** The verbs that test links and search, on a generated network and a model of a split of it. */
class LinkVerbsTest {
  private static final String DOCS = " --docs @made/docs.tsv";
  private static final String LSA = DOCS + " --method lsa --dim 8";
  private static final String TRAINED = " --edges @split/train.tsv";

  @TempDir static Path folder;

  @BeforeAll
  static void train() throws IOException {
    Shell shell = new Shell(folder);
    shell.succeed("generate --nodes 150 --edges 600 --communities 3 --out @made");
    shell.succeed("split --edges @made/edges.tsv --train-share 0.7 --out @split" + DOCS);
    shell.succeed("train --out @model" + TRAINED + LSA);
    shell.succeed("train --out @walks --method deepwalk --dim 4 --edges @made/edges.tsv");
    Files.writeString(folder.resolve("triangle"), "a\tb\nb\tc\nc\ta\n");
    Files.writeString(folder.resolve("strange"), "x\ty\n");
    Files.writeString(folder.resolve("half-known"), "doc1\tx\n");
    Files.writeString(folder.resolve("unlinked"), "doc1\tx\t0\n");
  }

  private static List<List<String>> rows(String line) {
    Ran ran = new Shell(folder).succeed(line + " --device cpu --format tsv");
    return ran.out().stream().skip(1).map(row -> List.of(row.split("\t", -1))).toList();
  }

  private static Map<String, String> measures(String line) {
    return rows("evaluate " + line).stream()
        .collect(Collectors.toMap(List::getFirst, row -> row.get(1)));
  }

  private static List<String> lines(String file) throws IOException {
    return Files.readAllLines(folder.resolve(file));
  }

  @ParameterizedTest
  @ValueSource(strings = {"lsa --dim 8", "matan --dim 8 --steps 2"})
  void aSplitOnDiskScoresAsTheOneInMemory(String method) {
    String training = DOCS + " --method " + method;
    new Shell(folder).succeed("train --device cpu --out @again" + TRAINED + training);
    assertThat(measures("links @again --test @split/test.tsv" + TRAINED + DOCS))
        .containsAllEntriesOf(
            measures("links --edges @made/edges.tsv --train-share 0.7" + training))
        .containsEntry("test edges", "180")
        .containsEntry("pairs without a vector", "0");
  }

  @Test
  void edgesAloneGetStrangersAndUnknownNodesCountAsZeros() throws IOException {
    List<String> edges = new ArrayList<>(List.of("doc1\tdoc1", "doc1\tnobody"));
    lines("split/test.tsv").stream()
        .filter(row -> row.endsWith("\t1"))
        .forEach(row -> edges.add(row.substring(0, row.length() - 2)));
    Files.write(folder.resolve("edges-alone"), edges);
    Map<String, String> scores = measures("links @model --test @edges-alone" + TRAINED);
    assertThat(scores).containsEntry("test edges", "181");
    assertThat(Integer.parseInt(scores.get("pairs without a vector"))).isBetween(1, 30);
    assertThat(Double.parseDouble(scores.get("AUC"))).isBetween(65.0, 100.0);
  }

  @Test
  void aSplitKeepsDirectionsWeightsAndAwkwardIds() throws IOException {
    Files.writeString(
        folder.resolve("awkward"),
        "\"#a\"\tb c\t1\nb c\t\"#a\"\t3\nd,e\t\"\"\"f\"\t2\n\"%g\"\tb c\t4\nh\td,e\t8\n");
    Shell shell = new Shell(folder);
    shell.succeed("split --edges @awkward --directed --train-share 0.75 --seed 2 --out @parts");
    Map<String, Double> given = weights(lines("awkward"));
    Map<String, Double> kept = weights(lines("parts/train.tsv"));
    assertThat(kept.keySet()).isSubsetOf(given.keySet()).hasSizeBetween(3, 4);
    assertThat(
            kept.keySet().stream()
                .map(edge -> Math.round(1e4 * given.get(edge) / kept.get(edge)))
                .distinct())
        .hasSize(1);
    shell.succeed("train --edges @parts/train.tsv --method deepwalk --dim 4 --out @small");
  }

  private static Map<String, Double> weights(List<String> rows) {
    return rows.stream()
        .collect(
            Collectors.toMap(
                row -> row.substring(0, row.lastIndexOf('\t')),
                row -> Double.parseDouble(row.substring(row.lastIndexOf('\t') + 1))));
  }

  @Test
  void theOtherEvaluationsRun() {
    assertThat(measures("reconstruction @model" + TRAINED))
        .isEqualTo(measures("reconstruction" + TRAINED + LSA))
        .containsEntry("edges", "420");
    assertThat(measures("links --inductive --train-share 0.5 --edges @made/edges.tsv" + LSA))
        .containsKeys("AUC", "MRR")
        .doesNotContainKey("seen AUC");
  }

  @Test
  void nearestListsOtherNodesByFallingScore() throws IOException {
    List<List<String>> all = rows("nearest @model --all -k 1000");
    assertThat(all).hasSize(150 * 149).noneMatch(row -> row.get(0).equals(row.get(1)));
    List<List<String>> some =
        Stream.of("doc7", "doc2")
            .flatMap(id -> all.stream().filter(row -> row.get(0).equals(id)).limit(10))
            .toList();
    Files.writeString(folder.resolve("ids"), "doc7\r\ndoc2\r\n");
    assertThat(rows("nearest @model doc7 doc2")).isEqualTo(some);
    assertThat(rows("nearest @model --ids @ids")).isEqualTo(some);
    assertThat(all.stream().limit(149).map(row -> -Double.parseDouble(row.get(2))).toList())
        .isSorted();
  }

  @Test
  void aTextFindsItsDocumentAndUnknownWordsFindNothing() throws IOException {
    List<String> document = List.of(lines("made/docs.tsv").get(5).split("\t"));
    Files.write(folder.resolve("texts"), List.of("qqq zzz", "", document.get(1)));
    assertThat(rows("nearest @model --texts @texts -k 1"))
        .singleElement()
        .satisfies(row -> assertThat(row).startsWith("3", document.get(0)));
    Ran ran = new Shell(folder).succeed("nearest @model --text qqq --format json");
    assertThat(ran.out()).isEmpty();
    assertThat(ran.err().getLast()).contains("no known word", "qqq");
  }

  @Test
  void suggestionsAreTheUnlinkedPairsAtTheirScores() throws IOException {
    List<List<String>> each = rows("suggest @model --all -k 200" + TRAINED);
    List<String> pairs = each.stream().map(row -> row.get(0) + "\t" + row.get(1)).toList();
    assertThat(pairs).hasSize(150 * 149 - 2 * 420);
    assertThat(Set.copyOf(lines("split/train.tsv"))).noneMatch(Set.copyOf(pairs)::contains);

    List<List<String>> best = rows("suggest @model -k 5" + TRAINED);
    Files.write(
        folder.resolve("pairs"), best.stream().map(row -> row.get(0) + "," + row.get(1)).toList());
    List<List<String>> scored = rows("score @model --pairs @pairs");
    double[] top =
        each.stream().mapToDouble(row -> -Double.parseDouble(row.get(2))).sorted().toArray();
    assertThat(best).hasSize(5);
    for (int place = 0; place < best.size(); place++) {
      assertThat(Double.parseDouble(best.get(place).get(2)))
          .isCloseTo(-top[2 * place], within(1e-5))
          .isCloseTo(Double.parseDouble(scored.get(place).get(2)), within(1e-5));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          evaluate links @model --edges @made/edges.tsv                        | run weft split
          evaluate links @walks --edges @split/train.tsv --test @split/test.tsv | may have seen
          evaluate links @model --edges @split/train.tsv --test @made/edges.tsv | 420 of its pairs
          evaluate links @model --edges @split/train.tsv --test @strange       | no node has the id
          evaluate links @model --edges @split/train.tsv --test @half-known    | no test edge has
          evaluate links @model --edges @split/train.tsv --test @unlinked      | holds no test edge
          evaluate links --edges @made/edges.tsv --test @split/test.tsv        | name the model
          evaluate links --edges @made/edges.tsv --inductive                   | needs --docs
          evaluate links --edges @triangle                                     | no unlinked pairs
          split --edges @triangle --out @none                                  | no unlinked pairs
          split --edges @made/edges.tsv --out @made                            | will not delete
          nearest @model                                                       | give one of
          nearest @model doc1 nobody --format tsv                              | has no node
          nearest @model doc1 -k 0                                             | -k must be
          nearest @walks --text graph                                          | trained with --docs
          suggest @model doc1                                                  | needs the known links
          suggest @model --edges @triangle                                     | no id matches
          score @model --pairs @strange                                        | strange:1
          """)
  void mistakesGetOneLineAndNoResults(String line, String advice) {
    Ran ran = new Shell(folder).run(line);
    assertThat(ran.status()).isNotZero();
    assertThat(ran.err().getLast()).startsWith("weft: ").contains(advice);
    assertThat(ran.out()).isEmpty();
  }
}
