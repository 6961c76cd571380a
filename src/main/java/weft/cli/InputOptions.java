package weft.cli;

import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;
import weft.core.Workers;
import weft.io.Layout;
import weft.io.LoadedNetwork;
import weft.io.NetworkFiles;
import weft.io.NetworkReader;
import weft.io.Separator;
import weft.io.TextRules;
import weft.method.Recipe;

/** The options that name a network's files and say how to read them. */
final class InputOptions {
  @SuppressWarnings("NullAway.Init") // Required.
  @Option(
      names = "--edges",
      required = true,
      paramLabel = "FILE",
      description = "The edge list: source, target and an optional weight.")
  Path edges;

  @Option(names = "--docs", paramLabel = "FILE", description = "The documents: id and text.")
  @Nullable Path docs;

  @Option(names = "--directed", description = "Edges go from source to target only.")
  boolean directed;

  @Option(names = "--no-weights", description = "Ignore a column of weights.")
  boolean noWeights;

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

  @Option(names = "--encoding", paramLabel = "NAME", description = "The files' encoding.")
  Charset encoding = StandardCharsets.UTF_8;

  @Option(
      names = "--edges-separator",
      paramLabel = "NAME",
      description = "tab, semicolon, comma or space.")
  @Nullable Separator edgesSeparator;

  @Option(names = "--edges-header", paramLabel = "WHEN", description = "auto, yes or no.")
  Layout.Header edgesHeader = Layout.Header.AUTO;

  @Option(
      names = "--edges-columns",
      paramLabel = "COLUMN",
      split = ",",
      showDefaultValue = Visibility.NEVER,
      description = "Source, target and weight, by name or position.")
  List<String> edgesColumns = new ArrayList<>();

  @Option(
      names = "--docs-separator",
      paramLabel = "NAME",
      description = "As for edges, or none for one text a line.")
  @Nullable Separator docsSeparator;

  @Option(names = "--docs-header", paramLabel = "WHEN", description = "auto, yes or no.")
  Layout.Header docsHeader = Layout.Header.AUTO;

  @Option(
      names = "--docs-columns",
      paramLabel = "COLUMN",
      split = ",",
      showDefaultValue = Visibility.NEVER,
      description = "The id and then the texts, by name or position.")
  List<String> docsColumns = new ArrayList<>();

  /** Refuses, before any work is done, what can be told from the options alone. */
  void check(Recipe recipe) {
    TextRules _ = rules();
    recipe.requireContent(docs != null, false);
  }

  LoadedNetwork read(Workers workers, PrintWriter err) {
    Layout edgesLayout = new Layout(edgesSeparator, edgesHeader, edgesColumns);
    Layout docsLayout = new Layout(docsSeparator, docsHeader, docsColumns);
    NetworkFiles files =
        new NetworkFiles(edges, docs, directed, !noWeights, encoding, edgesLayout, docsLayout);
    LoadedNetwork loaded = NetworkReader.read(files, rules(), workers);
    loaded.notes().forEach(err::println);
    return loaded;
  }

  /** How the files were read, as the model records it. */
  Map<String, Object> settings() {
    Map<String, Object> settings = new LinkedHashMap<>();
    settings.put("directed", directed);
    settings.put("weights", !noWeights);
    settings.put("language", lowerCase(language));
    settings.put("minDocuments", minDocuments);
    settings.put("mostWords", mostWords);
    settings.put("encoding", encoding.name());
    settings.put("edgesSeparator", lowerCase(edgesSeparator));
    settings.put("edgesHeader", lowerCase(edgesHeader));
    settings.put("edgesColumns", edgesColumns);
    settings.put("docsSeparator", lowerCase(docsSeparator));
    settings.put("docsHeader", lowerCase(docsHeader));
    settings.put("docsColumns", docsColumns);
    return settings;
  }

  private TextRules rules() {
    return new TextRules(language, minDocuments, mostWords);
  }

  private static String lowerCase(@Nullable Enum<?> value) {
    return value == null ? "auto" : value.name().toLowerCase(Locale.ROOT);
  }
}
