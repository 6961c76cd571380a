package weft.cli;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.batch.Journal;
import weft.testing.Cards;
import weft.testing.Ran;

class RunCommandTest {
  private static final String RUN = "run @plan.toml --out @out --device cpu";
  private static final String PLAN =
      """
      seeds = [1, 2]
      [[dataset]]
      name = "made"
      edges = "made/edges.tsv"
      docs = "made/docs.tsv"
      [[method]]
      method = "lsa"
      dim = [4, 8]
      [[task]]
      do = "links"
      train-share = 0.75
      """;

  private final Shell shell;
  private final Path folder;

  RunCommandTest(@TempDir Path folder) throws IOException {
    this.folder = folder;
    shell = Shell.in(folder);
    shell.succeed("generate --out @made --nodes 80 --words 20 --vocabulary 60 --communities 3");
    plan(PLAN);
  }

  @Test
  void aCellScoresAsEvaluateDoes() throws IOException {
    Ran ran = shell.succeed(RUN);
    assertThat(column("settings")).containsExactly("dim=4", "dim=4", "dim=8", "dim=8");
    assertThat(column("seed")).containsExactly("1", "2", "1", "2");
    assertThat(ran.out()).hasSize(3);
    assertThat(ran.err())
        .filteredOn(line -> line.contains("docs.tsv: "))
        .doesNotHaveDuplicates()
        .isNotEmpty();
    assertThat(
            shell
                .succeed(
                    "evaluate links --edges @made/edges.tsv --docs @made/docs.tsv --method lsa --dim 8 --seed 2 --train-share 0.75 --device cpu --format tsv")
                .out())
        .contains("AUC\t" + column("AUC").getLast());
  }

  @Test
  void aRestartMakesOnlyWhatIsMissingOrChanged() throws IOException {
    shell.succeed(RUN);
    List<String> scores = column("AUC");
    Path journal = folder.resolve("out").resolve(Journal.FILE);
    String lines = Files.readString(journal);
    Files.writeString(journal, lines.substring(0, lines.length() - 20));
    assertThat(made(shell.succeed(RUN))).isEqualTo(1);
    assertThat(column("AUC")).isEqualTo(scores);
    assertThat(made(shell.succeed(RUN))).isZero();
    plan(PLAN.replace("[4, 8]", "[4, 6, 8]"));
    assertThat(made(shell.succeed(RUN))).isEqualTo(2);
    Files.writeString(folder.resolve("made/docs.tsv"), "new\tsome words\n", APPEND);
    assertThat(made(shell.succeed(RUN))).isEqualTo(6);
  }

  @Test
  void failuresAndMisfitsStopNoOtherRun() throws IOException {
    plan(
        """
        [[dataset]]
        name = "lost"
        edges = "absent.tsv"
        [[dataset]]
        name = "loop"
        edges = "loop.tsv"
        [[dataset]]
        name = "=bare"
        edges = "made/edges.tsv"
        [[method]]
        method = "cahne-structure"
        dim = 4
        [[method]]
        method = "tadw"
        [[task]]
        do = "save"
        """);
    Files.writeString(folder.resolve("loop.tsv"), "a\ta\nb\tb\n");
    Ran ran = shell.run(RUN);
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.err().getLast()).contains("absent.tsv");
    assertThat(column("dataset").getLast()).isEqualTo("'=bare");
    assertThat(column("status"))
        .containsExactly("failed", "failed", "failed", "skipped", "done", "skipped");
    assertThat(Path.of(column("message").get(4), "vectors.npy")).exists();
  }

  @Test
  void aProductThatWasDeletedIsMadeAgain() throws IOException {
    plan(PLAN.substring(0, PLAN.indexOf("do =")).replace("[1, 2]", "1") + "do = 'map'");
    shell.succeed(RUN);
    Path map = Path.of(column("message").getFirst());
    Files.delete(map);
    assertThat(made(shell.succeed(RUN))).isEqualTo(1);
    assertThat(map).isNotEmptyFile();
  }

  @Test
  void aProductThatOtherInputsReplacedIsMadeAgain() throws IOException {
    plan(PLAN.substring(0, PLAN.indexOf("do =")).replace("[1, 2]", "1") + "do = 'save'");
    shell.succeed(RUN);
    Path ids = Path.of(column("message").getFirst(), "ids.txt");
    Path docs = folder.resolve("made/docs.tsv");
    String original = Files.readString(docs);
    Files.writeString(docs, "new\tsome words\n", APPEND);
    shell.succeed(RUN);
    Files.writeString(docs, original);
    shell.succeed(RUN);
    assertThat(Files.readAllLines(ids)).hasSize(80);
    assertThat(made(shell.succeed(RUN))).isZero();
  }

  @Test
  void aPublicDatasetIsAskedOfTheMirror() throws IOException, InterruptedException {
    plan(PLAN.replaceFirst("edges = .*\ndocs = .*", "dataset = 'cora'"));
    HttpServer empty =
        HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    empty.start();
    try {
      String mirror = "http://127.0.0.1:" + empty.getAddress().getPort();
      var environment = Map.of("WEFT_DATASET_MIRROR", mirror, "XDG_CACHE_HOME", folder.toString());
      assertThat(Ran.inChildJvm(folder, environment, Main.class, shell.arguments(RUN)).status())
          .isEqualTo(1);
      assertThat(column("message"))
          .hasSize(4)
          .allSatisfy(message -> assertThat(message).contains(mirror, "404", "datasets/cora"));
    } finally {
      empty.stop(0);
    }
  }

  @Test
  void keepsOutOfAnotherRunAndOfOtherFiles() {
    try (Journal _ = Journal.open(folder.resolve("out"))) {
      assertThat(shell.run(RUN).err().getLast()).contains("another weft run");
    }
    assertThat(shell.run("run @plan.toml --out @made").err().getLast()).contains("holds files");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          dim = [4, 8]       | dims = 4          | plan.toml:8: 'dims'
          dim = [4, 8]       | dim = [4, 0]      | --dim must
          dim = [4, 8]       | walks = 3         | lsa has no setting --walks
          dim = [4, 8]       | dim = []          | plan.toml:8: 'dim'
          dim = [4, 8]       | dim = four        | plan.toml:8:
          seeds = [1, 2]     | seed = 1          | plan.toml:1: 'seed'
          seeds = [1, 2]     | seeds = 1.5       | whole numbers
          do = "links"       | do = "link"       | plan.toml:10: 'do': choose from links
          train-share = 0.75 | train-share = 75  | between 0 and 1
          train-share = 0.75 | method = "weave"  | plan.toml:11: 'method'
          train-share = 0.75 | datasets = "mode" | it has made
          train-share = 0.75 | seeds = [2, 3]    | it has 1, 2
          [[task]]           | [task]            | [[task]]
          """)
  void aWrongPlanIsRefusedBeforeAnyWork(String right, String wrong, String message)
      throws IOException {
    plan(PLAN.replace(right, wrong));
    assertThat(shell.run(RUN).err()).singleElement().asString().contains(message);
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aPlanFromAWindowsEditorReadsTheSame() throws IOException {
    List<String> runs = shell.succeed("run @plan.toml --list").out();
    plan("\uFEFF" + PLAN.replace("\n", "\r\n"));
    assertThat(shell.succeed("run @plan.toml --list").out()).hasSize(4).isEqualTo(runs);
  }

  @Test
  void thePapersPlansAreValid() throws IOException {
    try (Stream<Path> plans = Files.list(Path.of("bench/plans"))) {
      assertThat(plans.filter(plan -> plan.toString().endsWith(".toml")).toList())
          .hasSize(2)
          .allSatisfy(plan -> assertThat(shell.succeed("run --list " + plan).out()).isNotEmpty());
    }
  }

  @Test
  @Tag("cuda")
  void opensEveryCard() throws IOException, InterruptedException {
    var _ = Cards.first();
    plan(PLAN.replace("[1, 2]", "[1, 2, 3]").replace("[4, 8]", "4"));
    String[] arguments = shell.arguments(RUN.replace("cpu", "cuda"));
    Ran ran = Ran.inChildJvm(folder, Map.of("WEFT_STAND_IN_DEVICES", "2"), Main.class, arguments);
    assertThat(ran.status()).as("%s", ran).isZero();
    assertThat(column("status")).containsOnly("done");
    assertThat(column("device")).allMatch(device -> device.startsWith("cuda:"));
    if (column("device").getFirst().contains("stand-in")) {
      assertThat(ran.err()).anyMatch(line -> line.startsWith("device: cuda:0"));
      assertThat(ran.err()).anyMatch(line -> line.startsWith("device: cuda:1"));
    }
  }

  @Test
  void compareRanksMethodsOnTheSameSplits() {
    List<String> table =
        shell
            .succeed(
                "compare --edges @made/edges.tsv --docs @made/docs.tsv --methods lsa:dim=1,weave --dim 8 --repeats 2 --format tsv --device cpu")
            .out();
    assertThat(table).hasSize(3).first().isEqualTo("method\tAUC\tAUC sd\tMRR\tMRR sd\ttrain s");
    assertThat(table.get(1)).matches("weave(\t\\d+\\.\\d\\d){5}");
    assertThat(table.get(2)).startsWith("lsa:dim=1\t");
    assertThat(shell.run("compare --edges @made/edges.tsv --methods tadw").err())
        .containsExactly("weft: tadw needs --docs or --features");
  }

  private void plan(String text) throws IOException {
    Files.writeString(folder.resolve("plan.toml"), text);
  }

  private static long made(Ran ran) {
    return ran.err().stream().filter(line -> line.startsWith("[")).count();
  }

  private List<String> column(String name) throws IOException {
    List<String> lines = Files.readAllLines(folder.resolve("out/results.tsv"));
    int column = Arrays.asList(lines.getFirst().split("\t", -1)).indexOf(name);
    return lines.stream().skip(1).map(line -> line.split("\t", -1)[column]).toList();
  }
}
