package weft.cli;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import weft.api.Match;
import weft.api.Searches;
import weft.api.Vectors;
import weft.api.Weft;
import weft.method.search.Similarity;

@Command(name = "nearest", description = "Lists the nodes nearest to some nodes or texts.")
final class NearestCommand extends Verb {
  @Mixin QueryOptions query;

  @Option(
      names = "--text",
      paramLabel = "TEXT",
      showDefaultValue = Visibility.NEVER,
      description = "A text to search for. It may be repeated.")
  List<String> texts = new ArrayList<>();

  @Option(names = "--texts", paramLabel = "FILE", description = "The texts, one a line.")
  @Nullable Path textFile;

  @Option(names = "--by", paramLabel = "NAME", description = "cosine or dot.")
  Similarity by = Similarity.COSINE;

  @Option(names = "--encoding", paramLabel = "NAME", description = "The files' encoding.")
  Charset encoding = StandardCharsets.UTF_8;

  @Mixin OutputOptions output;
  @Mixin DeviceOptions device;

  @Override
  public void run() {
    if (query.forms() + (texts.isEmpty() ? 0 : 1) + (textFile == null ? 0 : 1) != 1) {
      throw new ParameterException(
          spec.commandLine(), "give one of: some ids, --ids, --all, --text or --texts");
    }
    output.check();
    try (Weft weft = device.open(err())) {
      Vectors vectors = Vectors.read(query.vectors, encoding);
      Searches searches = weft.search(vectors, by);
      output.write(
          List.of("query", "node", "score", "rank"),
          sheet ->
              search(vectors, searches, m -> sheet.row(m.query(), m.node(), m.score(), m.rank())));
    }
  }

  private void search(Vectors vectors, Searches searches, Consumer<Match> out) {
    if (textFile != null) {
      searches.nearestToLines(textFile, encoding, query.k, out);
    } else if (!texts.isEmpty()) {
      searches.nearestToTexts(texts, query.k, out);
    } else {
      searches.nearest(query.ids(vectors, searches, encoding), query.k, out);
    }
  }
}
