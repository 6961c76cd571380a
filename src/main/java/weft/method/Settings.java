package weft.method;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The values that a method's settings were given, as text by name. The rest keep their defaults.
 */
public record Settings(List<Setting<?>> all, Map<String, String> given) {
  public <T> T get(Setting<T> setting) {
    String text = given.get(setting.name());
    return text == null ? setting.fallback() : setting.parser().apply(text);
  }

  /** Every setting's value, as the model records it. */
  public Map<String, Object> values() {
    Map<String, Object> values = new LinkedHashMap<>();
    for (Setting<?> setting : all) {
      values.put(setting.name(), Setting.plain(get(setting)));
    }
    return values;
  }
}
