package weft.io;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import weft.core.Workers;
import weft.network.Features;

/** The rows of one feature file. Their ids become nodes first, and their values are placed last. */
interface FeatureRows extends AutoCloseable {
  /** Makes the rows' ids nodes, and gives the nodes that have a row. */
  BitSet readIds(NodeIds ids);

  /** Whether the ids are only the rows' numbers, so that any other id shows a mismatch. */
  boolean isNumbered();

  /** One row for each of {@code nodes} nodes. Also says how the file was read, and its hash. */
  Features place(int nodes, Workers workers, List<String> notes, Map<String, String> sha256);

  @Override
  void close();
}
