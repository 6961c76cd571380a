package weft.method;

import static weft.core.WeftException.require;

import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** All that is known of a method before it runs. Each is defined beside its method. */
public record Recipe(
    String name,
    String summary,
    Needs needs,
    List<Setting<?>> settings,
    Function<Settings, Method> maker) {
  /** What a method cannot do without. */
  public enum Needs {
    ANYTHING("edges, text or features"),
    EDGES("edges"),
    CONTENT("text or features"),
    EDGES_AND_CONTENT("edges, and text or features"),
    EDGES_AND_TEXT("edges and text");

    public final String description;

    Needs(String description) {
      this.description = description;
    }

    public boolean edges() {
      return this != ANYTHING && this != CONTENT;
    }
  }

  /** Checks the settings that were given, as text by name. */
  public Settings settings(Map<String, String> given) {
    for (String key : given.keySet()) {
      require(
          settings.stream().anyMatch(setting -> setting.name().equals(key)),
          "%s has no setting --%s; see weft methods %s",
          name,
          key,
          name);
    }
    Settings checked = new Settings(settings, given);
    Map<String, Object> _ = checked.values();
    return checked;
  }

  public Method method(Map<String, String> given) {
    return maker.apply(settings(given));
  }

  public boolean isInductive() {
    return method(Map.of()) instanceof Method.Inductive;
  }

  public void requireContent(boolean hasText, boolean hasFeatures) {
    require(needs != Needs.EDGES_AND_TEXT || hasText, "%s needs --docs", name);
    boolean needsEither = needs == Needs.CONTENT || needs == Needs.EDGES_AND_CONTENT;
    require(!needsEither || hasText || hasFeatures, "%s needs --docs or --features", name);
  }
}
