package weft.cli;

import java.nio.file.Path;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import weft.batch.Plan.Run;
import weft.batch.Step;

/** The tasks of a plan that write something other than scores. */
final class Products {
  static final String NAMES = "save, map";

  private static final int LONGEST_NAME = 120;

  private Products() {}

  static @Nullable Step named(String name, Path out) {
    return switch (name) {
      case "save" ->
          new Step.Product(
              name,
              run -> out.resolve("models").resolve(fileName(run)),
              (_, _, model, path) -> model.save(path));
      case "map" ->
          new Step.Product(
              name,
              run -> out.resolve("maps").resolve(fileName(run) + ".png"),
              (weft, data, model, path) -> weft.report(model, data, model.seed()).writeMap(path));
      default -> null;
    };
  }

  /** Readable and safe on any file system. The hash keeps apart the runs that read alike. */
  private static String fileName(Run run) {
    String words = String.join(" ", run.dataset(), run.method(), run.settings());
    String safe = words.strip().replaceAll("[^A-Za-z0-9=.]+", "-").replaceFirst("^[-.]+", "");
    return safe.substring(0, Math.min(safe.length(), LONGEST_NAME))
        + "-seed"
        + run.training().seed()
        + "-"
        + HexFormat.of().toHexDigits((words + run.training()).hashCode());
  }
}
