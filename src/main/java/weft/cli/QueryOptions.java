package weft.cli;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.api.Searches;
import weft.api.Vectors;

/** The arguments that say which nodes to search for, among which vectors. */
final class QueryOptions {
  @SuppressWarnings("NullAway.Init") // Required.
  @Parameters(index = "0", paramLabel = "VECTORS", description = "A model or a file of vectors.")
  Path vectors;

  @Parameters(
      index = "1..*",
      paramLabel = "ID",
      showDefaultValue = Visibility.NEVER,
      description = "The nodes to search for.")
  List<String> ids = new ArrayList<>();

  @Option(names = "--ids", paramLabel = "FILE", description = "The nodes, one id a line.")
  @Nullable Path idFile;

  @Option(names = "--all", description = "Search for every node.")
  boolean all;

  @Option(names = "-k", paramLabel = "N", description = "The length of a list.")
  int k = 10;

  /** In how many ways nodes were named. */
  long forms() {
    return Stream.of(!ids.isEmpty(), idFile != null, all).filter(given -> given).count();
  }

  List<String> ids(Vectors among, Searches searches, Charset encoding) {
    return all ? among.ids() : idFile != null ? searches.readIds(idFile, encoding) : ids;
  }
}
