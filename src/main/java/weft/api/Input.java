package weft.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static weft.core.WeftException.require;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.io.DatasetCache;
import weft.io.KnownDataset;
import weft.io.Layout;
import weft.io.NetworkFiles;
import weft.io.NetworkFiles.FeatureFile;
import weft.io.TextRules;

/**
 * Names a network's files and says how to read them. Each setter changes this input and returns it.
 * Whatever is not stated is detected, or has the command line's default.
 */
public final class Input {
  /** What a file holds. */
  public enum Role {
    EDGES("edges"),
    DOCS("docs"),
    FEATURES("features"),
    FEATURE_IDS("featureIds"),
    LABELS("labels"),
    WORD_VECTORS("wordVectors");

    /** Its name among a model's hashes. */
    final String key;

    Role(String key) {
      this.key = key;
    }
  }

  static final String SELF_LOOPS = "selfLoops";

  private final Map<Role, Path> paths = new EnumMap<>(Role.class);
  private final Map<Role, Layout> layouts = new EnumMap<>(Role.class);
  private @Nullable KnownDataset dataset;
  private boolean adjacency;
  private boolean directed;
  private boolean selfLoops;
  private boolean openings;
  private boolean weights = true;
  private Charset encoding = UTF_8;
  private TextRules rules = TextRules.defaults();

  /**
   * Names one of {@link KnownDataset#ALL} in place of edges, documents, features and labels. Its
   * files are downloaded when they are first loaded, and kept under {@code XDG_CACHE_HOME}.
   */
  public static Input dataset(String name) {
    Input input = new Input();
    input.dataset = KnownDataset.named(name);
    DatasetCache cache = DatasetCache.of(System.getenv());
    for (KnownDataset.Part part : input.dataset.parts()) {
      Role role = Role.valueOf(part.role().name());
      input.paths.put(role, cache.placeOf(input.dataset, part));
    }
    return input;
  }

  public Input edges(Path file) {
    return file(Role.EDGES, file);
  }

  public Input docs(Path file) {
    return file(Role.DOCS, file);
  }

  public Input features(Path file) {
    return file(Role.FEATURES, file);
  }

  public Input labels(Path file) {
    return file(Role.LABELS, file);
  }

  /** Names the file of any role; null names none. */
  public Input file(Role role, @Nullable Path file) {
    if (dataset == null || role == Role.WORD_VECTORS) {
      paths.compute(role, (_, _) -> file);
    } else {
      require(file == null, "--dataset takes no --edges, --docs, --features or --labels");
    }
    return this;
  }

  /** States a file's separator, header or columns. */
  public Input layout(Role role, Layout layout) {
    layouts.put(role, layout);
    return this;
  }

  /** Whether each row of the edges is a node and then its neighbours. By default it is one edge. */
  public Input adjacency(boolean lists) {
    adjacency = lists;
    return this;
  }

  /** Whether edges go from source to target only. By default they do not. */
  public Input directed(boolean oneWay) {
    directed = oneWay;
    return this;
  }

  /** Whether training uses self-loops, as some methods can. By default they are dropped. */
  public Input selfLoops(boolean kept) {
    selfLoops = kept;
    return this;
  }

  boolean keepsSelfLoops() {
    return selfLoops;
  }

  /** Whether a column of weights is used. By default it is. */
  public Input weights(boolean used) {
    weights = used;
    return this;
  }

  public Input encoding(Charset charset) {
    encoding = charset;
    return this;
  }

  /** How texts become words. */
  public Input words(TextRules textRules) {
    rules = textRules;
    return this;
  }

  /** Whether the opening of each text is kept, for a {@link Report}. By default it is not. */
  public Input openings(boolean kept) {
    openings = kept;
    return this;
  }

  boolean keepsOpenings() {
    return openings;
  }

  @Nullable Path path(Role role) {
    return paths.get(role);
  }

  public boolean has(Role role) {
    return paths.containsKey(role);
  }

  /** Downloads whatever the cache lacks of a known dataset. */
  void fetch(Listener listener) {
    if (dataset != null) {
      DatasetCache.of(System.getenv()).fetch(dataset, listener::note);
    }
  }

  private boolean isAdjacency() {
    return dataset == null ? adjacency : dataset.adjacency();
  }

  boolean hasNetwork() {
    return has(Role.EDGES) || has(Role.DOCS) || has(Role.FEATURES);
  }

  Layout layoutOf(Role role) {
    return layouts.getOrDefault(role, Layout.DETECT);
  }

  TextRules rules() {
    return rules;
  }

  Charset charset() {
    return encoding;
  }

  NetworkFiles files() {
    return files(directed, true);
  }

  NetworkFiles files(boolean oneWay, boolean weightsAllowed) {
    require(hasNetwork(), "there is no input: give --edges, --docs or --features");
    Path features = path(Role.FEATURES);
    return new NetworkFiles(
        path(Role.EDGES),
        path(Role.DOCS),
        features == null
            ? null
            : new FeatureFile(features, path(Role.FEATURE_IDS), layoutOf(Role.FEATURES)),
        oneWay,
        weights && weightsAllowed,
        encoding,
        layoutOf(Role.EDGES),
        layoutOf(Role.DOCS),
        isAdjacency(),
        selfLoops);
  }

  /** How the files are read, as a model records it. It holds no paths. */
  Map<String, Object> describe() {
    Map<String, Object> settings = new LinkedHashMap<>();
    settings.put("directed", directed);
    settings.put("adjacency", isAdjacency());
    settings.put("weights", weights);
    settings.put(SELF_LOOPS, selfLoops);
    settings.put("language", lowerCase(rules.language()));
    settings.put("minDocuments", rules.minDocuments());
    settings.put("mostWords", rules.mostWords());
    settings.put("encoding", encoding.name());
    for (Role role : new Role[] {Role.EDGES, Role.DOCS, Role.FEATURES, Role.LABELS}) {
      Layout layout = layoutOf(role);
      settings.put(role.key + "Separator", lowerCase(layout.separator()));
      settings.put(role.key + "Header", lowerCase(layout.header()));
      settings.put(role.key + "Columns", layout.columns());
    }
    return settings;
  }

  static String lowerCase(@Nullable Enum<?> value) {
    return value == null ? "auto" : value.name().toLowerCase(Locale.ROOT);
  }
}
