package weft.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.api.Dataset;
import weft.api.Input;
import weft.api.Vectors;
import weft.api.Weft;
import weft.core.WeftException;
import weft.evaluate.Partition;
import weft.query.Communities;
import weft.query.Communities.Community;

@Command(
    name = "communities",
    description = "Groups the nodes, and shows each group's keywords and central nodes.")
final class CommunitiesCommand extends Verb {
  @SuppressWarnings("NullAway.Init") // Required.
  @Parameters(paramLabel = "VECTORS", description = "A model or a file of vectors.")
  Path vectors;

  @Option(names = "--count", paramLabel = "N", description = "Communities. 0 lets Weft choose.")
  int count;

  @Option(names = "--words", paramLabel = "N", description = "Keywords for each community.")
  int words = 6;

  @Option(names = "--central", paramLabel = "N", description = "Central nodes for each community.")
  int central = 3;

  @Option(names = "--members", description = "List each node's community instead.")
  boolean members;

  @Mixin InputOptions input;
  @Mixin OutputOptions output;
  @Mixin RunOptions run;

  @Override
  public void run() {
    Partition.requireCount(count);
    WeftException.requireRange("--words", words, 0, Communities.LISTED);
    WeftException.requireRange("--central", central, 0, Communities.LISTED);
    output.check();
    Input files = input.input();
    Dataset data;
    Communities found;
    try (Weft weft = run.open(err())) {
      Vectors ready = Vectors.read(vectors, input.encoding);
      data = weft.load(files, ready);
      found = weft.communities(ready, data, count, run.seed);
    }
    if (data.edges() > 0) {
      err().println("modularity, in percent: " + percent(found.modularity()));
    }
    if (members) {
      showMembers(found.ofNode(), data.ids());
    } else {
      show(found.list(), data);
    }
  }

  private void showMembers(int[] ofNode, List<String> ids) {
    output.write(
        List.of("id", "community"),
        sheet -> {
          for (int node = 0; node < ofNode.length; node++) {
            sheet.row(ids.get(node), ofNode[node] < 0 ? null : ofNode[node]);
          }
        });
  }

  private void show(List<Community> list, Dataset data) {
    if (data.words() == 0 && list.stream().allMatch(group -> group.keywords().isEmpty())) {
      err().println("for keywords, give --docs");
    }
    output.write(
        List.of("community", "size", "central", "keywords"),
        sheet -> {
          for (int number = 0; number < list.size(); number++) {
            Community group = list.get(number);
            sheet.row(
                number,
                group.size(),
                IntStream.of(group.central()).limit(central).mapToObj(data.ids()::get).toList(),
                group.keywords().stream().limit(words).toList());
          }
        });
  }
}
