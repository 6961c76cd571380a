package weft.cli;

import java.io.PrintWriter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weft.core.Workers;
import weft.io.LoadedNetwork;
import weft.io.NetworkReader;
import weft.io.TextRules;
import weft.method.Recipe;
import weft.method.Settings;

/** The options that say how files become a network to train on. */
final class InputOptions extends FileOptions {
  @Option(names = "--directed", description = "Edges go from source to target only.")
  boolean directed;

  @Option(
      names = "--language",
      paramLabel = "NAME",
      description = "english, none (no stop words or stemming) or segmented.")
  TextRules.Language language = TextRules.defaults().language();

  @Option(
      names = "--min-documents",
      paramLabel = "N",
      description = "Drop words that fewer documents hold.")
  int minDocuments = TextRules.defaults().minDocuments();

  @Option(names = "--most-words", paramLabel = "N", description = "The largest vocabulary.")
  int mostWords = TextRules.defaults().mostWords();

  @Mixin WordVectorOptions wordVectors = new WordVectorOptions();

  /** Refuses, before any work is done, what can be told from the options alone. */
  void check(Recipe recipe, Settings settings) {
    TextRules _ = rules();
    check();
    recipe.requireContent(docs != null, features != null);
    wordVectors.check(recipe, settings);
  }

  LoadedNetwork read(Settings settings, Workers workers, PrintWriter err) {
    LoadedNetwork loaded = NetworkReader.read(files(directed, !noWeights), rules(), workers);
    loaded.notes().forEach(err::println);
    LoadedNetwork whole = wordVectors.addTo(loaded, this, settings);
    whole.notes().stream().skip(loaded.notes().size()).forEach(err::println);
    return whole;
  }

  private TextRules rules() {
    return new TextRules(language, minDocuments, mostWords);
  }
}
