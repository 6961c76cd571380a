package weft.method.catalog;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import weft.method.Method;
import weft.method.Recipe;
import weft.method.Setting;
import weft.network.Network;

/** Runs whichever methods the catalogue holds. */
final class Recipes {
  private Recipes() {}

  static Stream<Named<Recipe>> all() {
    return Methods.ALL.stream().map(recipe -> Named.of(recipe.name(), recipe));
  }

  static Stream<Named<Recipe>> inductive() {
    return all().filter(named -> named.getPayload().isInductive());
  }

  static Stream<Named<Recipe>> repeatable() {
    return all().filter(named -> !isLockFree(named.getPayload()));
  }

  static Method method(Recipe recipe, int dim) {
    return recipe.method(Map.of("dim", Integer.toString(dim)));
  }

  /** With few steps and a low rank where the method has such settings: enough to run its code. */
  static Method brief(Recipe recipe, int dim) {
    return brief(recipe, dim, Map.of());
  }

  static Method brief(Recipe recipe, int dim, Map<String, String> others) {
    Map<String, String> given =
        new HashMap<>(Map.of("dim", Integer.toString(dim), "steps", "3", "content-rank", "16"));
    given.putAll(Map.of("walks", "2", "length", "12", "samples", "20", "passes", "2"));
    given.putAll(others);
    given.keySet().retainAll(recipe.settings().stream().map(Setting::name).toList());
    return recipe.method(given);
  }

  /** Whether the method runs on the skip-gram engine, whose threads race. */
  static boolean isLockFree(Recipe recipe) {
    return recipe.settings().stream().anyMatch(setting -> setting.name().equals("pool"));
  }

  static boolean suits(Recipe recipe, Network network) {
    boolean edges = network.graph().edgeCount() > 0;
    boolean content = !network.content().isEmpty();
    return switch (recipe.needs()) {
      case ANYTHING -> edges || content;
      case EDGES -> edges;
      case CONTENT -> content;
      case EDGES_AND_CONTENT -> edges && content;
      case EDGES_AND_TEXT -> edges && network.corpus().hasText();
    };
  }
}
