package weft.cli;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weft.api.Input;
import weft.api.Input.Role;
import weft.io.Layout;
import weft.io.Separator;

/** The options that name input files and state their layout. */
class FileOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--edges",
      paramLabel = "FILE",
      description = "The edge list: source, target and an optional weight.")
  @Nullable Path edges;

  @Option(names = "--docs", paramLabel = "FILE", description = "The documents: id and text.")
  @Nullable Path docs;

  @Option(
      names = "--features",
      paramLabel = "FILE",
      description = "Ready numbers: id index:value .., id f1 .. fn, or .npy.")
  @Nullable Path features;

  @Option(
      names = "--feature-ids",
      paramLabel = "FILE",
      description = "One id a line, for feature rows that have none.")
  @Nullable Path featureIds;

  @Option(
      names = "--dataset",
      paramLabel = "NAME",
      description = "A public dataset in place of files; see weft datasets.")
  @Nullable String dataset;

  @Option(names = "--adjacency", description = "Each row of --edges is a node and its neighbours.")
  boolean adjacency;

  @Option(names = "--no-weights", description = "Ignore a column of weights.")
  boolean noWeights;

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

  @Option(names = "--features-separator", paramLabel = "NAME", description = "As for edges.")
  @Nullable Separator featuresSeparator;

  @Option(names = "--features-header", paramLabel = "WHEN", description = "auto, yes or no.")
  Layout.Header featuresHeader = Layout.Header.AUTO;

  @Option(
      names = "--features-columns",
      paramLabel = "COLUMN",
      split = ",",
      showDefaultValue = Visibility.NEVER,
      description = "The id and then the values, by name or position.")
  List<String> featuresColumns = new ArrayList<>();

  void requireNetwork() {
    requireGiven(
        dataset != null || edges != null || docs != null || features != null,
        "there is no input: give --edges, --docs or --features, or --dataset");
  }

  /** A missing file option makes a wrong command line, as a missing required option does. */
  void requireGiven(boolean given, String message) {
    if (!given) {
      throw new ParameterException(command.commandLine(), message);
    }
  }

  /** Whether there is a file of this role, be it named or a part of the dataset. */
  boolean has(Role role) {
    return input().has(role);
  }

  void requireWithoutDataset(@Nullable Path... files) {
    requireGiven(
        dataset == null || Stream.of(files).allMatch(Objects::isNull),
        "--dataset takes no --edges, --docs, --features or --labels");
  }

  Input input() {
    requireGiven(featureIds == null || features != null, "--feature-ids needs --features");
    requireWithoutDataset(edges, docs, features);
    return (dataset == null ? new Input() : Input.dataset(dataset))
        .adjacency(adjacency)
        .file(Role.EDGES, edges)
        .file(Role.DOCS, docs)
        .file(Role.FEATURES, features)
        .file(Role.FEATURE_IDS, featureIds)
        .layout(Role.EDGES, new Layout(edgesSeparator, edgesHeader, edgesColumns))
        .layout(Role.DOCS, new Layout(docsSeparator, docsHeader, docsColumns))
        .layout(Role.FEATURES, new Layout(featuresSeparator, featuresHeader, featuresColumns))
        .weights(!noWeights)
        .encoding(encoding);
  }
}
