package weft.api;

import static weft.core.WeftException.require;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weft.api.Input.Role;
import weft.core.Table;
import weft.core.WeftException;
import weft.evaluate.Task;
import weft.method.ContentGraph;
import weft.method.Method;
import weft.method.Recipe;
import weft.method.Setting;
import weft.method.Settings;
import weft.method.catalog.Methods;
import weft.method.skipgram.Word2Vec;
import weft.network.Network;

/** A method with its settings and a seed. It never changes: each setter returns another. */
public final class Training {
  public static final int USUAL_NEIGHBOURS = 10;

  private static final String DIM = "dim";

  private final Recipe recipe;
  private final Settings settings;
  private final long seed;
  private final @Nullable Integer neighbours;
  private final @Nullable Vectors warmStart;

  private Training(
      Recipe recipe,
      Map<String, String> given,
      long seed,
      @Nullable Integer neighbours,
      @Nullable Vectors warmStart) {
    this.recipe = recipe;
    this.settings = recipe.settings(given);
    this.seed = seed;
    this.neighbours = neighbours;
    this.warmStart = warmStart;
  }

  /** A method by the name that {@code weft methods} lists, with its defaults and the seed 1. */
  public static Training of(String method) {
    return new Training(Methods.named(method), Map.of(), 1, null, null);
  }

  /** Gives one of the method's settings, such as {@code dim}, a value. */
  public Training with(String setting, Object value) {
    Map<String, String> given = new LinkedHashMap<>(settings.given());
    given.put(setting, value.toString());
    return new Training(recipe, given, seed, neighbours, warmStart);
  }

  public Training withSeed(long other) {
    return new Training(recipe, settings.given(), other, neighbours, warmStart);
  }

  /** Where there is no edge list, each node is linked to this many that are most like it. */
  public Training withNeighbours(int count) {
    WeftException.requireRange("--neighbours", count, 0, ContentGraph.MOST_NEIGHBOURS);
    return new Training(recipe, settings.given(), seed, count, warmStart);
  }

  /**
   * Trains a grown network in the space of earlier vectors, whose nodes are matched by id. Some
   * methods also start from an earlier model's values. Unless it is given, {@code dim} is theirs.
   */
  public Training withWarmStart(Vectors old) {
    return new Training(recipe, settings.given(), seed, neighbours, old);
  }

  public String method() {
    return recipe.name();
  }

  /** The settings that were given, as text by name. */
  public Map<String, String> settings() {
    return Collections.unmodifiableMap(settings.given());
  }

  public long seed() {
    return seed;
  }

  /** Refuses, before any file is read, an input that the method cannot train on. */
  public void check(Input input) {
    check(input::has, input.keepsSelfLoops());
  }

  /** Refuses a dataset that the method cannot train on. */
  public void check(Dataset data) {
    check(data::has, Boolean.TRUE.equals(data.reading().get(Input.SELF_LOOPS)));
  }

  /** Refuses a dataset and a task that the method cannot be evaluated on. */
  public void check(Dataset data, Task task) {
    require(warmStart == null, "a warm start may have seen what an evaluation hides; leave it out");
    check(data);
    task.check(data.network(), data.labels());
    if (task.embedsNewNodes()) {
      Method _ = Methods.inductive(method(), methodFor(data.network()));
    }
  }

  /** All that decides its result, but for the dataset, the device and a warm start. */
  @Override
  public String toString() {
    return method() + " " + settings.values() + " neighbours " + neighbours + " seed " + seed;
  }

  @Nullable Vectors warmStart() {
    return warmStart;
  }

  private void check(Predicate<Role> has, boolean selfLoops) {
    if (selfLoops && !takesLoops(recipe)) {
      throw new WeftException(
          method()
              + " has no use for --self-loops; these methods have: "
              + Methods.names(Training::takesLoops));
    }
    if (settings.given().containsKey(DIM)) {
      requireOldDim(Integer.parseInt(settings.values().get(DIM) + ""), "--dim asks for");
    }
    recipe.requireContent(has.test(Role.DOCS), has.test(Role.FEATURES));
    if (has.test(Role.WORD_VECTORS)) {
      requireUseForWordVectors();
    }
    if (has.test(Role.EDGES)) {
      require(
          neighbours == null,
          "--neighbours builds a graph in place of --edges; give only one of them");
    } else if (recipe.needs() == Recipe.Needs.CONTENT) {
      require(
          neighbours == null || neighbours == 0,
          "%s uses no edges, so it has no use for --neighbours",
          method());
    } else {
      require(
          neighbours == null || neighbours > 0 || !recipe.needs().edges(),
          "%s needs --edges, or --neighbours above 0",
          method());
    }
  }

  /** The neighbours per node of a graph to build from the content, or 0 if none is built. */
  int neighboursToLink(Dataset data) {
    if (data.has(Role.EDGES) || recipe.needs() == Recipe.Needs.CONTENT) {
      return 0;
    }
    return neighbours == null ? USUAL_NEIGHBOURS : neighbours;
  }

  /** The settings, with {@code dim} at the length of the network's word vectors if it has any. */
  Settings settingsFor(Network network) {
    Table words = network.content().wordVectors();
    if (words == null) {
      return warmStart == null ? settings : with(DIM, warmStart.dim()).settings;
    }
    requireOldDim(words.columns(), "the word vectors have");
    String dim = settings.given().get(DIM);
    require(
        dim == null || Integer.parseInt(dim) == words.columns(),
        "the word vectors have %d values, and so will the documents'; leave out --dim %s",
        words.columns(),
        String.valueOf(dim));
    return with(DIM, words.columns()).settings;
  }

  /** 0 leaves the choice to the method. */
  private void requireOldDim(int dim, String source) {
    if (warmStart != null && dim != 0) {
      require(
          dim == warmStart.dim(),
          "%s: its vectors have %d values, but %s %d; a warm start keeps the dimension",
          warmStart.name(),
          warmStart.dim(),
          source,
          dim);
    }
  }

  Method methodFor(Network network) {
    return recipe.maker().apply(settingsFor(network));
  }

  private void requireUseForWordVectors() {
    require(
        takesWordVectors(recipe),
        "%s has no use for --word-vectors; these methods have: %s",
        method(),
        Methods.names(Training::takesWordVectors));
    for (Setting<?> setting : Word2Vec.SETTINGS) {
      require(
          !settings.given().containsKey(setting.name()),
          "--%s is for training word vectors, so it has no use beside --word-vectors",
          setting.name());
    }
  }

  private static boolean takesLoops(Recipe recipe) {
    return recipe.method(Map.of()) instanceof Method.OnLoops;
  }

  private static boolean takesWordVectors(Recipe recipe) {
    return recipe.method(Map.of()) instanceof Method.OnWordVectors;
  }
}
