package weft.cli;

import static weft.core.WeftException.require;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weft.core.Table;
import weft.io.LoadedNetwork;
import weft.io.WordVectorFile;
import weft.method.Method;
import weft.method.Recipe;
import weft.method.Setting;
import weft.method.Settings;
import weft.method.catalog.Methods;
import weft.method.skipgram.Word2Vec;
import weft.network.Network;

/** The option that gives a method ready word vectors, and what that means for its settings. */
final class WordVectorOptions {
  private static final String DIM = "dim";

  @Option(
      names = "--word-vectors",
      paramLabel = "FILE",
      description = "word2vec, fastText or GloVe vectors, for a method that would train its own.")
  @Nullable Path file;

  /** Refuses, before any work is done, what can be told from the options alone. */
  void check(Recipe recipe, Settings settings) {
    if (file == null) {
      return;
    }
    require(
        takesThem(recipe),
        "%s has no use for --word-vectors; these methods have: %s",
        recipe.name(),
        Methods.names(WordVectorOptions::takesThem));
    for (Setting<?> setting : Word2Vec.SETTINGS) {
      require(
          !settings.given().containsKey(setting.name()),
          "--%s is for training word vectors, so it has no use beside --word-vectors",
          setting.name());
    }
    require(Files.exists(file), "%s: cannot read: no such file or folder", file);
  }

  LoadedNetwork addTo(LoadedNetwork loaded, InputOptions input, Settings settings) {
    Path path = file;
    return path == null
        ? loaded
        : WordVectorFile.addTo(
            loaded, path, input.encoding, input.language, width -> accept(path, width, settings));
  }

  /** The settings, with {@code --dim} at the length of the network's word vectors if it has any. */
  static Settings fitted(Settings settings, Network network) {
    Table words = network.content().wordVectors();
    if (words == null) {
      return settings;
    }
    Map<String, String> given = new LinkedHashMap<>(settings.given());
    given.put(DIM, Integer.toString(words.columns()));
    return new Settings(settings.all(), given);
  }

  private static void accept(Path path, int width, Settings settings) {
    require(
        width <= Setting.MOST_DIMENSIONS,
        "%s: its vectors have %,d values, and Weft takes at most %,d",
        path,
        width,
        Setting.MOST_DIMENSIONS);
    String dim = settings.given().get(DIM);
    require(
        dim == null || Integer.parseInt(dim) == width,
        "%s: its vectors have %d values, and so will the documents'; leave out --dim %s",
        path,
        width,
        String.valueOf(dim));
  }

  private static boolean takesThem(Recipe recipe) {
    return recipe.method(Map.of()) instanceof Method.OnWordVectors;
  }
}
