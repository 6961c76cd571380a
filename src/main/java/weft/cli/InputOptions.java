package weft.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;
import weft.api.Input;
import weft.api.Training;
import weft.io.Layout;
import weft.io.Separator;
import weft.io.TextRules;

/** The options that say how files become a network to train on. */
final class InputOptions extends FileOptions {
  @Option(names = "--labels", paramLabel = "FILE", description = "The classes: id and label.")
  @Nullable Path labels;

  @Option(
      names = "--labels-separator",
      paramLabel = "NAME",
      description = "As for edges, or none for one label a line.")
  @Nullable Separator labelsSeparator;

  @Option(names = "--labels-header", paramLabel = "WHEN", description = "auto, yes or no.")
  Layout.Header labelsHeader = Layout.Header.AUTO;

  @Option(
      names = "--labels-columns",
      paramLabel = "COLUMN",
      split = ",",
      showDefaultValue = Visibility.NEVER,
      description = "The id and then the labels, by name or position.")
  List<String> labelsColumns = new ArrayList<>();

  @Option(names = "--directed", description = "Edges go from source to target only.")
  boolean directed;

  @Option(names = "--self-loops", description = "Train on self-loops too, as the walk methods can.")
  boolean selfLoops;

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

  @Option(
      names = "--word-vectors",
      paramLabel = "FILE",
      description = "word2vec, fastText or GloVe vectors, for a method that would train its own.")
  @Nullable Path wordVectors;

  @Override
  Input input() {
    requireWithoutDataset(labels);
    return super.input()
        .file(Input.Role.WORD_VECTORS, wordVectors)
        .file(Input.Role.LABELS, labels)
        .layout(Input.Role.LABELS, new Layout(labelsSeparator, labelsHeader, labelsColumns))
        .directed(directed)
        .selfLoops(selfLoops)
        .words(new TextRules(language, minDocuments, mostWords));
  }

  /** Refuses, before any work is done, what can be told from the options alone. */
  Input inputFor(Training training) {
    requireNetwork();
    Input input = input();
    training.check(input);
    return input;
  }
}
