package weft.method.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weft.core.WeftException;
import weft.method.Recipe;
import weft.method.Setting;

class SettingsTest {
  @ParameterizedTest
  @MethodSource("weft.method.catalog.Recipes#all")
  void theRecordedDefaultsMakeTheSameMethod(Recipe recipe) {
    Map<String, String> recorded = new HashMap<>();
    recipe
        .settings(Map.of())
        .values()
        .forEach((name, value) -> recorded.put(name, value.toString()));
    assertThat(recipe.method(recorded)).isEqualTo(recipe.method(Map.of()));
  }

  @ParameterizedTest
  @MethodSource("weft.method.catalog.Recipes#all")
  void nonsenseIsRefusedByName(Recipe recipe) {
    List<String> names = recipe.settings().stream().map(Setting::name).toList();
    for (String name : Stream.concat(names.stream(), Stream.of("unheard-of")).toList()) {
      for (String text : List.of("", "NaN", "-7", "1f", "0x1p3", "1e400", "99999999999999999999")) {
        assertThatThrownBy(() -> recipe.method(Map.of(name, text)), "--%s %s", name, text)
            .isInstanceOf(WeftException.class)
            .hasMessageContaining("--" + name);
      }
    }
  }
}
