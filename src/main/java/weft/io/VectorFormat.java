package weft.io;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import weft.core.WeftException;

/** The forms in which vectors are exported. */
public enum VectorFormat {
  WORD2VEC(".txt", ".vec", ".w2v", ".emb"),
  WORD2VEC_BINARY(".bin"),
  NPY(".npy"),
  PARQUET(".parquet"),
  /** TensorBoard's. Its rows have no ids, which nobody would expect of a plain {@code .tsv}. */
  PROJECTOR;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> extensions;

  VectorFormat(String... extensions) {
    this.extensions = List.of(extensions);
  }

  public static VectorFormat named(String name) {
    return Stream.of(values())
        .filter(format -> format.toString().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () -> new WeftException("there is no format " + Messages.quote(name) + choice()));
  }

  /** The format that a file's extension stands for. */
  public static VectorFormat of(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return Stream.of(values())
        .filter(format -> format.extensions.stream().anyMatch(name::endsWith))
        .findFirst()
        .orElseThrow(
            () -> new WeftException(file + ": the name does not tell the format" + choice()));
  }

  /** As the command line spells it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static String choice() {
    return "; --format takes "
        + String.join(", ", Stream.of(values()).map(String::valueOf).toList());
  }
}
