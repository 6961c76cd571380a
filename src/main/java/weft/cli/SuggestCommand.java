package weft.cli;

import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weft.api.Dataset;
import weft.api.Input.Role;
import weft.api.Match;
import weft.api.Searches;
import weft.api.Vectors;
import weft.api.Weft;
import weft.method.search.Similarity;

@Command(
    name = "suggest",
    description = "Lists the likeliest missing links of some nodes, or of the whole network.")
final class SuggestCommand extends Verb {
  @Mixin QueryOptions query;

  @Option(names = "--by", paramLabel = "NAME", description = "dot or cosine.")
  Similarity by = Similarity.DOT;

  @Mixin FileOptions input;
  @Mixin OutputOptions output;
  @Mixin DeviceOptions device;

  @Override
  public void run() {
    input.requireGiven(input.has(Role.EDGES), "suggest needs the known links as --edges");
    input.requireGiven(query.forms() <= 1, "give only one of: some ids, --ids or --all");
    output.check();
    try (Weft weft = device.open(err())) {
      Vectors vectors = Vectors.read(query.vectors, input.encoding);
      Dataset known = weft.load(input.input(), vectors);
      Searches searches = weft.search(vectors, by);
      output.write(
          List.of("source", "target", "score", "rank"),
          sheet -> {
            Consumer<Match> out = m -> sheet.row(m.query(), m.node(), m.score(), m.rank());
            if (query.forms() == 0) {
              searches.suggest(known, query.k, out);
            } else {
              searches.suggest(known, query.ids(vectors, searches, input.encoding), query.k, out);
            }
          });
    }
  }
}
