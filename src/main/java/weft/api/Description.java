package weft.api;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.api.Input.Role;
import weft.core.WeftException;
import weft.io.FeatureShape;
import weft.io.TextRules;

/** Reads the fields of {@code model.json}, and names the one that is damaged. */
record Description(String model, Map<String, Object> fields) {
  String text(String name) {
    return field(fields, name, String.class);
  }

  long seed() {
    return field(fields, "seed", Number.class).longValue();
  }

  /** A section's values as text. */
  Map<String, String> texts(String name) {
    Map<String, String> texts = new LinkedHashMap<>();
    section(name).forEach((key, value) -> texts.put(key.toString(), value + ""));
    return texts;
  }

  boolean inputFlag(String name) {
    return field(section("input"), name, Boolean.class);
  }

  /** Those of a graph that was built from the content, or 0. */
  int neighbours() {
    return field(section("input"), "neighbours", Integer.class);
  }

  boolean wasTrainedWith(Role role) {
    return section("sha256").containsKey(role.key);
  }

  Map<String, Number> facts() {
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

  TextRules.Language language() {
    String name = field(section("input"), "language", String.class);
    for (TextRules.Language language : TextRules.Language.values()) {
      if (Input.lowerCase(language).equals(name)) {
        return language;
      }
    }
    throw damaged("language");
  }

  @Nullable FeatureShape features() {
    return wasTrainedWith(Role.FEATURES)
        ? new FeatureShape(
            field(section("input"), "featureCount", Integer.class), inputFlag("sparseFeatures"))
        : null;
  }

  WeftException damaged(String field) {
    return new WeftException(model + ": model.json is damaged at '" + field + "'");
  }

  private Map<?, ?> section(String name) {
    return field(fields, name, Map.class);
  }

  private <T> T field(Map<?, ?> section, String name, Class<T> type) {
    Object value = section.get(name);
    if (value == null || !type.isInstance(value)) {
      throw damaged(name);
    }
    return type.cast(value);
  }
}
