package weft.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import weft.core.Workers;
import weft.io.GeneratedFiles;
import weft.network.Generator;

@Command(
    name = "generate",
    description =
        "Writes a network with power-law degrees, a Zipf vocabulary and planted communities.")
final class GenerateCommand extends Verb {
  private static final int EDGES_PER_NODE = 10;

  @SuppressWarnings("NullAway.Init") // Required.
  @Option(
      names = "--out",
      required = true,
      paramLabel = "FOLDER",
      description = "A new or empty folder, for edges.tsv, docs.tsv and labels.tsv.")
  Path out;

  @Option(names = "--nodes", paramLabel = "N", description = "Documents.")
  int nodes = 10_000;

  @Option(
      names = "--edges",
      paramLabel = "N",
      description = "Undirected edges; by default ten for each node.")
  @Nullable Long edges;

  @Option(names = "--words", paramLabel = "N", description = "Words in each document.")
  int words = 100;

  @Option(names = "--vocabulary", paramLabel = "N", description = "Words to draw on.")
  int vocabulary = 50_000;

  @Option(names = "--communities", paramLabel = "N", description = "Planted groups.")
  int communities = 12;

  @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same files.")
  long seed = 1;

  @Override
  public void run() {
    // A small network gets at most a quarter of all pairs.
    long usual = Math.max(1, Math.min((long) EDGES_PER_NODE * nodes, nodes * (nodes - 1L) / 8));
    Generator.Settings settings =
        new Generator.Settings(
            nodes, edges == null ? usual : edges, words, vocabulary, communities, seed);
    try (Workers workers = Workers.onAllCores()) {
      GeneratedFiles.write(settings, out, workers);
    }
    print("folder\t%s", out);
    print("nodes\t%d", settings.nodes());
    print("edges\t%d", settings.edges());
  }
}
