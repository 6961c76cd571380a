package weft.io;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.core.WeftException;

/** One id a line, for feature rows that have none of their own. */
record IdList(Path path, int[] nodes, String sha256) {
  static final String ROLE = "featureIds";

  static IdList read(Path path, Charset charset, NodeIds ids) {
    IntList nodes = new IntList();
    try (Lines lines = new Lines(path, charset)) {
      for (String line; (line = lines.next()) != null; ) {
        if (!line.isBlank()) {
          nodes.add(ids.node(line.strip(), lines, lines.number(), line));
        }
      }
      if (nodes.size() == 0) {
        throw lines.holdsNo("ids");
      }
      return new IdList(path, nodes.toArray(), lines.sha256());
    }
  }

  /** Where {@code weft export} puts the ids of an array. */
  static Path ownOf(Path array) {
    return VectorExport.beside(array, "ids.txt");
  }

  /** The ids that lie beside an array, if any do: its own, or else those of its folder. */
  static @Nullable Path beside(Path array) {
    return Stream.of(ownOf(array), array.resolveSibling("ids.txt"))
        .filter(Files::exists)
        .findFirst()
        .orElse(null);
  }

  void requireRows(int rows, Path features) {
    WeftException.require(
        rows == nodes.length,
        "%s: has %s, but %s has %s; give one id a line for each row (see --feature-ids)",
        features,
        Messages.count(rows, "row"),
        path,
        Messages.count(nodes.length, "id"));
  }
}
