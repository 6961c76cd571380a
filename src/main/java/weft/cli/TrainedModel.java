package weft.cli;

import static weft.core.WeftException.require;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weft.core.Table;
import weft.core.WeftException;
import weft.core.Workers;
import weft.io.FeatureShape;
import weft.io.ModelFolder;
import weft.io.NetworkFiles;
import weft.io.NewcomerReader;
import weft.io.SavedModel;
import weft.io.TextRules;
import weft.method.AmongWords;
import weft.method.Embedding;
import weft.method.Method;
import weft.method.Recipe;
import weft.method.Settings;
import weft.method.catalog.Methods;
import weft.network.Corpus;
import weft.network.Features;
import weft.network.Network;
import weft.query.Bags;
import weft.query.Question;
import weft.query.Subject;

/** What a model folder says: {@code train} assembles it here, and other verbs read it. */
final class TrainedModel {
  private static final String VECTORS = "vectors";
  private static final String FEATURE_NAMES = "featureNames";
  private static final String IDS = "ids";
  private static final String SPELLINGS = "spellings";
  private static final String VOCABULARY = "vocabulary";

  /**
   * How a model came about. It holds no timings, so that a repeated run gives the same bytes.
   *
   * @param neighbours per node in the graph that was built from the content, or 0
   */
  record Origin(
      Recipe recipe,
      Settings settings,
      long seed,
      String device,
      InputOptions input,
      int neighbours,
      Map<String, String> sha256) {}

  /** The tables and lists, which take time to load. */
  record Contents(Embedding embedding, NewcomerReader.Known known, List<String> spellings) {}

  private final Path folder;
  private final Map<String, Object> description;

  /** Reads the description alone. */
  TrainedModel(Path folder) {
    this.folder = folder;
    this.description = ModelFolder.describe(folder);
  }

  static SavedModel assemble(Origin origin, Network network, Embedding embedding, Workers workers) {
    Map<String, Object> input = new LinkedHashMap<>();
    input.put("directed", origin.input().directed);
    input.put("weights", !origin.input().noWeights);
    input.put("neighbours", origin.neighbours());
    input.put("language", FileOptions.lowerCase(origin.input().language));
    input.put("minDocuments", origin.input().minDocuments);
    input.put("mostWords", origin.input().mostWords);
    input.putAll(origin.input().layouts());
    Features features = network.content().features();
    if (features != null) {
      input.put("featureCount", features.columns());
      input.put("sparseFeatures", features instanceof Features.Sparse);
    }
    Map<String, Object> description = new LinkedHashMap<>();
    description.put("weft", Main.Version.number());
    description.put("method", origin.recipe().name());
    description.put("settings", origin.settings().values());
    description.put("seed", origin.seed());
    description.put("device", origin.device());
    description.put("input", input);
    description.put("sha256", origin.sha256());
    // Sorted, since the order of Map.of differs from run to run.
    description.put("facts", new TreeMap<>(embedding.facts()));
    Map<String, List<String>> lists = new TreeMap<>(Map.of(IDS, network.ids()));
    Map<String, int[]> indices = new TreeMap<>(embedding.indices());
    Corpus corpus = network.corpus();
    if (corpus.hasText()) {
      Method method = origin.recipe().maker().apply(origin.settings());
      lists.put(VOCABULARY, corpus.words());
      if (Question.showsWords(method)) {
        lists.put(SPELLINGS, corpus.spellings());
      }
      if (method instanceof AmongWords) {
        indices.putAll(Bags.of(corpus, workers));
      }
    }
    return new SavedModel(description, tables(embedding), lists, indices);
  }

  private static Map<String, Table> tables(Embedding embedding) {
    Map<String, Table> tables = new TreeMap<>(embedding.parts());
    tables.put(VECTORS, embedding.vectors());
    return tables;
  }

  /** What {@code embed} writes. */
  SavedModel assembleNew(
      List<String> ids, Embedding placed, String device, Map<String, String> sha256) {
    Map<String, Object> made = new LinkedHashMap<>();
    made.put("weft", Main.Version.number());
    made.put("method", recipe().name());
    made.put("device", device);
    made.put("sha256", sha256);
    made.put("modelSha256", section("sha256"));
    return new SavedModel(made, tables(placed), Map.of(IDS, ids));
  }

  long seed() {
    return field(description, "seed", Number.class).longValue();
  }

  String methodName() {
    return recipe().name();
  }

  /** The method as it was trained. */
  Method method() {
    return recipe().method(settings());
  }

  /** Refuses a method that cannot place new nodes. */
  Method.Inductive inductiveMethod() {
    return inductive(recipe(), settings());
  }

  private Map<String, String> settings() {
    Map<String, String> settings = new LinkedHashMap<>();
    section("settings").forEach((name, value) -> settings.put(name.toString(), value + ""));
    return settings;
  }

  static Method.Inductive inductive(Recipe recipe, Map<String, String> settings) {
    if (recipe.method(settings) instanceof Method.Inductive method) {
      return method;
    }
    throw new WeftException(
        recipe.name()
            + " cannot embed new nodes; these methods can: "
            + Methods.names(Recipe::isInductive));
  }

  /** The files to read as the model's were. Refuses content of another kind than it learned. */
  NetworkFiles files(FileOptions given) {
    boolean linksAlone = given.docs == null && given.features == null;
    if (!linksAlone) {
      requireAsTrained("docs", given.docs);
      requireAsTrained("features", given.features);
    }
    Map<?, ?> input = section("input");
    return given.files(
        field(input, "directed", Boolean.class),
        field(input, "weights", Boolean.class) && !given.noWeights);
  }

  /** Where both feature files name their columns, another order would give wrong vectors. */
  void requireSameFeatureNames(FileOptions given, Map<String, String> sha256) {
    Object trained = section("sha256").get(FEATURE_NAMES);
    require(
        trained == null || trained.equals(sha256.getOrDefault(FEATURE_NAMES, trained.toString())),
        "%s: the header's names or their order differ from those in training; see --features-columns",
        String.valueOf(given.features));
  }

  Contents load() {
    SavedModel saved = ModelFolder.read(folder);
    Map<String, Table> parts = new TreeMap<>(saved.tables());
    Table vectors = parts.remove(VECTORS);
    List<String> ids = saved.lists().get(IDS);
    if (vectors == null || ids == null || ids.size() != vectors.rows()) {
      throw damaged("files");
    }
    List<String> words = saved.lists().getOrDefault(VOCABULARY, List.of());
    return new Contents(
        new Embedding(vectors, parts, facts(), Map.of(), saved.integers()),
        new NewcomerReader.Known(ids, words, language(), features()),
        saved.lists().getOrDefault(SPELLINGS, words));
  }

  Subject subject() {
    Contents contents = load();
    return new Subject(
        folder.toString(),
        method(),
        contents.embedding(),
        contents.known().ids(),
        contents.spellings());
  }

  private Recipe recipe() {
    return Methods.named(field(description, "method", String.class));
  }

  private boolean wasTrainedWith(String role) {
    return section("sha256").containsKey(role);
  }

  private void requireAsTrained(String role, @Nullable Path given) {
    require(
        wasTrainedWith(role) == (given != null),
        given == null
            ? "%s: was trained with --%s, so embed needs that option too"
            : "%s: was trained without --%s, so embed cannot use that option",
        folder,
        role);
  }

  private Map<String, Number> facts() {
    Map<String, Number> facts = new LinkedHashMap<>();
    Map<?, ?> saved = section("facts");
    for (Object key : saved.keySet()) {
      String name = key.toString();
      // JSON has no such numbers, so they are saved as text.
      boolean isText = List.of("NaN", "Infinity", "-Infinity").contains(saved.get(name) + "");
      facts.put(
          name, isText ? Double.valueOf(saved.get(name) + "") : field(saved, name, Number.class));
    }
    return facts;
  }

  private TextRules.Language language() {
    String name = field(section("input"), "language", String.class);
    for (TextRules.Language language : TextRules.Language.values()) {
      if (FileOptions.lowerCase(language).equals(name)) {
        return language;
      }
    }
    throw damaged("language");
  }

  private @Nullable FeatureShape features() {
    Map<?, ?> input = section("input");
    return wasTrainedWith("features")
        ? new FeatureShape(
            field(input, "featureCount", Integer.class),
            field(input, "sparseFeatures", Boolean.class))
        : null;
  }

  private Map<?, ?> section(String name) {
    return field(description, name, Map.class);
  }

  private <T> T field(Map<?, ?> fields, String name, Class<T> type) {
    Object value = fields.get(name);
    if (value == null || !type.isInstance(value)) {
      throw damaged(name);
    }
    return type.cast(value);
  }

  private WeftException damaged(String field) {
    return new WeftException(folder + ": model.json is damaged at '" + field + "'");
  }
}
