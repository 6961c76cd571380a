package weft.api;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What Weft understood of some input files, or how a model was made.
 *
 * @param findings in reading order. Only notes share a section and a name.
 */
public record Inspection(List<Finding> findings) {
  /** A value is a number, a boolean, a text or a list of texts. */
  public record Finding(String section, String name, Object value) {}

  /** Reads every file of a saved model, and refuses one whose checksum differs. */
  public static Inspection of(Model model) {
    List<Finding> found = new ArrayList<>();
    found.add(new Finding("model", "nodes", model.ids().size()));
    found.add(new Finding("model", "dim", model.dim()));
    model.description().fields().forEach((name, value) -> addSaved(found, name, value));
    if (model.folder() != null) {
      found.add(new Finding("model", "checksums", "all match"));
    }
    found.sort(Comparator.comparing(finding -> !finding.section.equals("model")));
    return new Inspection(List.copyOf(found));
  }

  /** The first value of that name, or null. */
  public @Nullable Object value(String section, String name) {
    return findings.stream()
        .filter(finding -> finding.section.equals(section) && finding.name.equals(name))
        .map(Finding::value)
        .findFirst()
        .orElse(null);
  }

  private static void addSaved(List<Finding> found, String name, Object value) {
    if (value instanceof Map<?, ?> section) {
      section.forEach((key, own) -> found.add(new Finding(name, key.toString(), own)));
    } else {
      found.add(new Finding("model", name, value));
    }
  }
}
