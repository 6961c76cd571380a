package weft.io;

import java.nio.charset.Charset;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.core.Workers;
import weft.io.NetworkFiles.FeatureFile;
import weft.network.Features;

/** The rows of one feature file. Their ids become nodes first, and their values are placed last. */
interface FeatureRows extends AutoCloseable {
  /** {@code trained} is the shape of a model's features, or null to choose one. */
  static FeatureRows open(FeatureFile file, Charset charset, @Nullable FeatureShape trained) {
    if (NpyHeader.begins(file.path())) {
      return new NpyFeatures(file, charset, trained);
    }
    ParquetRows rows = ParquetRows.open(file.path());
    if (rows != null) {
      List<String> chosen = file.layout().columns();
      return rows.handTo(() -> new VectorFeatures(file, new ParquetVectors(rows, chosen), trained));
    }
    Lines lines = new Lines(file.path(), charset);
    return lines.handTo(
        () -> {
          VectorRecords records = VectorForms.binary(lines, charset);
          if (records == null
              && file.layout().equals(Layout.DETECT)
              && TextVectors.isHeaded(lines)) {
            records = new TextVectors(lines);
          }
          return records == null
              ? new TextFeatures(file, lines, charset, trained)
              : new VectorFeatures(file, records, trained);
        });
  }

  /** Makes the rows' ids nodes, and gives the nodes that have a row. */
  BitSet readIds(NodeIds ids);

  /** Whether the ids are only the rows' numbers, so that any other id shows a mismatch. */
  boolean isNumbered();

  /** One row for each of {@code nodes} nodes. Also says how the file was read, and its hash. */
  Features place(int nodes, Workers workers, List<String> notes, Map<String, String> sha256);

  @Override
  void close();
}
