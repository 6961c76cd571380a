package weft.cli;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.api.Searches;
import weft.api.Vectors;
import weft.api.Weft;
import weft.method.search.Similarity;

@Command(name = "score", description = "Gives the link score of each of some pairs of nodes.")
final class ScoreCommand extends Verb {
  @SuppressWarnings("NullAway.Init") // Required.
  @Parameters(paramLabel = "VECTORS", description = "A model or a file of vectors.")
  Path vectors;

  @SuppressWarnings("NullAway.Init") // Required.
  @Option(names = "--pairs", required = true, paramLabel = "FILE", description = "Two ids a row.")
  Path pairs;

  @Option(names = "--by", paramLabel = "NAME", description = "dot or cosine.")
  Similarity by = Similarity.DOT;

  @Option(names = "--encoding", paramLabel = "NAME", description = "The files' encoding.")
  Charset encoding = StandardCharsets.UTF_8;

  @Mixin OutputOptions output;
  @Mixin DeviceOptions device;

  @Override
  public void run() {
    output.check();
    try (Weft weft = device.open(err())) {
      Searches searches = weft.search(Vectors.read(vectors, encoding), by);
      output.write(
          List.of("source", "target", "score"),
          sheet -> searches.score(pairs, encoding, m -> sheet.row(m.query(), m.node(), m.score())));
    }
  }
}
